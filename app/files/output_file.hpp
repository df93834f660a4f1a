// A file that takes the place of the old one only once it is whole.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/files/destination.hpp"

namespace ballpit::app {

/// Writes to a hidden draft beside the target and renames it. Open streams such as "-", devices and
/// pipes are written directly. Every failure throws FileError, and a wait for a pipe's reader that
/// Ctrl+C ends throws Interrupted.
class OutputFile {
 public:
  explicit OutputFile(const std::string& name);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();  ///< discards what was not committed

  /// `record` is a row or a frame: a draft that fills the disk is cut back to the end of one.
  void write(std::string_view record);
  /// Makes sure that everything is on the disk. Closing all outputs before committing any keeps a
  /// full disk from leaving some old and some new.
  void close();
  void commit();
  /// Keeps the records that can still be kept, over no other file. Returns the name that the draft
  /// was given, if there was one with something in it.
  std::optional<std::string> commit_partial();

  [[nodiscard]] bool has_draft() const { return !draft_.empty(); }
  [[nodiscard]] const Destination& destination() const { return target_; }
  /// Where the bytes go for now, for another program to write to.
  [[nodiscard]] const std::filesystem::path& working_path() const {
    return has_draft() ? draft_ : target_.path;
  }

 private:
  void open_draft();
  void send(std::string_view bytes);
  void flush();
  void cut_to_whole_records();
  [[noreturn]] void fail() const;

  Destination target_;
  std::filesystem::path draft_;
  int descriptor_ = -1;
  std::string unsent_;
  std::vector<std::int64_t> record_ends_{0};  // in the file: of the last one sent, and those since
};

void write_file(const std::string& name, std::string_view bytes);

}  // namespace ballpit::app
