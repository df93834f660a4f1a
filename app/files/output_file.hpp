// A file that takes the place of the old one only once it is whole.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace ballpit::app {

/// Writes to a hidden file beside the target and renames it. "-" is standard output, and devices
/// and pipes are written directly. Every failure throws FileError.
class OutputFile {
 public:
  explicit OutputFile(std::string name);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();  ///< discards what was not committed

  void write(std::string_view bytes);
  void flush();
  /// Makes sure that everything is on the disk. Closing all outputs before committing any keeps a
  /// full disk from leaving some old and some new.
  void close();
  void commit();
  /// Keeps an unfinished file, beside any older one and not over it. Returns its name.
  std::string commit_partial();

  /// Where the bytes go for now, for another program to write to.
  [[nodiscard]] const std::filesystem::path& working_path() const {
    return draft_.empty() ? target_ : draft_;
  }

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path draft_;
  std::FILE* stream_ = nullptr;
};

void write_file(const std::string& name, std::string_view bytes);

}  // namespace ballpit::app
