#include "app/files/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <thread>
#include <utility>

#include "app/files/streams.hpp"
#include "app/interrupt.hpp"
#include "ballpit/io/text_file.hpp"

namespace ballpit::app {
namespace {

namespace fs = std::filesystem;

/// A number that the caller left closed may by now be one of our own files, which close on exec.
bool is_inherited_for_writing(int descriptor) {
  return fcntl(descriptor, F_GETFD) == 0 && (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
}

/// A plain open() of a named pipe would wait for a reader, deaf to Ctrl+C.
int open_device_or_pipe(const fs::path& path, bool is_pipe) {
  for (;; std::this_thread::sleep_for(waiting_step)) {
    const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    if (descriptor >= 0) fcntl(descriptor, F_SETFL, 0);
    if (descriptor >= 0 || errno != ENXIO || !is_pipe) return descriptor;
    if (interrupted()) throw Interrupted();
  }
}

/// a.csv, or else a.partial.csv, a.partial-2.csv and so on.
fs::path first_free_name(const fs::path& wanted) {
  fs::path name = wanted;
  std::error_code ignored;
  for (int count = 1; fs::exists(fs::symlink_status(name, ignored)); ++count) {
    const std::string mark = count == 1 ? ".partial" : fmt::format(".partial-{}", count);
    name = fs::path(wanted).replace_extension(mark + wanted.extension().string());
  }
  return name;
}

}  // namespace

OutputFile::OutputFile(const std::string& name) : target_(name) {
  if (name.empty()) throw Error("an output's file name is empty");
  std::error_code problem;
  const fs::file_status old = fs::status(target_.path, problem);
  if (target_.descriptor) {
    if (is_inherited_for_writing(*target_.descriptor)) descriptor_ = *target_.descriptor;
    errno = EBADF;
  } else if (!fs::status_known(old)) {
    errno = problem.value();
  } else if (fs::exists(old) && !fs::is_regular_file(old)) {
    descriptor_ = open_device_or_pipe(target_.path, fs::is_fifo(old));
  } else if (!fs::exists(old) || access(target_.path.c_str(), W_OK) == 0) {
    open_draft();
    if (fs::exists(old)) fs::permissions(draft_, old.permissions(), problem);
  }
  if (descriptor_ < 0) fail();
}

void OutputFile::open_draft() {
  for (int attempt = 0; descriptor_ < 0; ++attempt) {
    draft_ = target_.path.parent_path() / fmt::format(".ballpit-{}-{}.part", getpid(), attempt);
    descriptor_ = open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0 && errno != EEXIST) fail();
  }
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0 && !target_.descriptor) ::close(descriptor_);
  std::error_code ignored;
  if (has_draft()) fs::remove(draft_, ignored);
}

void OutputFile::fail() const {
  throw FileError(target_.name, 0, fmt::format("cannot be written: {}", std::strerror(errno)));
}

void OutputFile::write(std::string_view record) {
  const std::size_t batch = has_draft() ? 65536 : 4096;  // a pipe's reader is waiting for its rows
  if (unsent_.size() + record.size() > batch) flush();
  record_ends_.push_back(record_ends_.back() + std::ssize(record));
  if (record.size() > batch) return send(record);
  unsent_ += record;
}

void OutputFile::flush() { send(std::exchange(unsent_, {})); }

void OutputFile::send(std::string_view bytes) {
  if (!write_all(descriptor_, bytes)) {
    const int cause = errno;
    if (has_draft()) cut_to_whole_records();
    errno = cause;
    fail();
  }
  record_ends_ = {record_ends_.back()};
}

void OutputFile::cut_to_whole_records() {
  const std::int64_t size = lseek(descriptor_, 0, SEEK_CUR);
  while (record_ends_.size() > 1 && record_ends_.back() > size) record_ends_.pop_back();
  if (ftruncate(descriptor_, record_ends_.back()) != 0) fail();
}

void OutputFile::close() {
  if (descriptor_ < 0) return;
  flush();
  if (has_draft() && fsync(descriptor_) != 0 && errno != EINVAL) fail();
  const int descriptor = std::exchange(descriptor_, -1);
  if (!target_.descriptor && ::close(descriptor) != 0) fail();
}

void OutputFile::commit() {
  close();
  if (has_draft() && std::rename(draft_.c_str(), target_.path.c_str()) != 0) fail();
  draft_.clear();
}

std::optional<std::string> OutputFile::commit_partial() {
  try {
    close();
  } catch (const FileError&) {
    if (!has_draft()) throw;  // a draft still holds the records that fitted
  }
  std::error_code gone;
  if (!has_draft() || fs::file_size(draft_, gone) == 0) return std::nullopt;
  const fs::path name = first_free_name(target_.path);
  if (std::rename(draft_.c_str(), name.c_str()) != 0) fail();
  draft_.clear();
  return name.string();
}

void write_file(const std::string& name, std::string_view bytes) {
  OutputFile file(name);
  file.write(bytes);
  file.commit();
}

}  // namespace ballpit::app
