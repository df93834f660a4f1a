#include "app/files/output_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "app/files/text_file.hpp"

namespace ballpit::app {

namespace fs = std::filesystem;

OutputFile::OutputFile(std::string name) : name_(std::move(name)), target_(name_) {
  if (name_.empty()) throw Error("an output's file name is empty");
  if (name_ == "-" || name_ == "/dev/stdout") {
    name_ = "standard output";
    stream_ = stdout;
    return;
  }
  std::error_code ignored;
  const fs::file_status old = fs::status(target_, ignored);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    stream_ = std::fopen(target_.c_str(), "wbe");
  } else if (!fs::exists(old) || access(target_.c_str(), W_OK) == 0) {
    for (int hops = 0; hops < 40 && fs::is_symlink(target_, ignored); ++hops) {
      target_ = target_.parent_path() / fs::read_symlink(target_);
    }
    for (int attempt = 0; attempt == 0 || (stream_ == nullptr && errno == EEXIST); ++attempt) {
      draft_ = target_.parent_path() / fmt::format(".ballpit-{}-{}.part", getpid(), attempt);
      stream_ = std::fopen(draft_.c_str(), "wbxe");
    }
    if (stream_ != nullptr && fs::exists(old)) fs::permissions(draft_, old.permissions(), ignored);
  }
  if (stream_ == nullptr) fail();
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr && stream_ != stdout) static_cast<void>(std::fclose(stream_));
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(draft_, ignored);
}

void OutputFile::fail() const {
  throw FileError(name_, 0, fmt::format("cannot be written: {}", std::strerror(errno)));
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail();
}

void OutputFile::flush() {
  if (std::fflush(stream_) != 0) fail();
}

void OutputFile::close() {
  if (stream_ == nullptr) return;
  flush();
  if (!draft_.empty() && fsync(fileno(stream_)) != 0 && errno != EINVAL) fail();
  std::FILE* const stream = std::exchange(stream_, nullptr);
  if (stream != stdout && std::fclose(stream) != 0) fail();
}

void OutputFile::commit() {
  close();
  if (!draft_.empty() && std::rename(draft_.c_str(), target_.c_str()) != 0) fail();
  draft_.clear();
}

std::string OutputFile::commit_partial() {
  if (!draft_.empty() && fs::exists(target_)) {
    target_.replace_extension(".partial" + target_.extension().string());
    name_ = target_.string();
  }
  commit();
  return name_;
}

void write_file(const std::string& name, std::string_view bytes) {
  OutputFile file(name);
  file.write(bytes);
  file.commit();
}

}  // namespace ballpit::app
