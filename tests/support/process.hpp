// Runs programs in a scratch folder, for the tests and the benchmark.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

namespace ballpit::testing {

using Words = std::vector<std::string>;

struct Result {
  int status = 0;  ///< 128 + the signal if one ended it
  std::string out;
  std::string err;
};

std::string read_file(const std::filesystem::path& path);

/// A fresh folder that is removed at the end.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  std::string operator/(const std::string& name) const { return root_ / "work" / name; }
  void write(const std::string& name, const std::string& bytes) const;
  [[nodiscard]] std::string read(const std::string& name) const { return read_file(*this / name); }
  [[nodiscard]] Words files() const;  ///< sorted, hidden ones included

  /// The first word is looked up on PATH. No shell is involved.
  [[nodiscard]] Result run(const Words& command) const { return finish(start(command)); }
  [[nodiscard]] pid_t start(const Words& command) const;
  [[nodiscard]] Result finish(pid_t process) const;

 private:
  std::filesystem::path root_;
};

}  // namespace ballpit::testing
