#include "app/files/destination.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <charconv>

namespace ballpit::app {
namespace {

namespace fs = std::filesystem;

/// fs::equivalent() refuses to compare pipes and devices.
bool same_inode(const fs::path& one, const fs::path& other) {
  struct stat first {};
  struct stat second {};
  return stat(one.c_str(), &first) == 0 && stat(other.c_str(), &second) == 0 &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

std::optional<int> descriptor_named(const fs::path& path) {
  const std::string digits = path.filename();
  const char* const end = digits.data() + digits.size();
  int number = 0;
  const auto [stop, error] = std::from_chars(digits.data(), end, number);
  if (error != std::errc() || stop != end) return std::nullopt;
  for (const char* listing : {"/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"}) {
    if (folder_of(path) == listing || same_inode(folder_of(path), listing)) return number;
  }
  return std::nullopt;
}

}  // namespace

Destination::Destination(const std::string& typed)
    : name(typed), path(typed == "-" || typed == "/dev/stdout" ? "/dev/fd/1" : typed) {
  constexpr int most_links = 40;  // as in Linux, which then reports the loop
  for (int hops = 0; hops < most_links; ++hops) {
    descriptor = descriptor_named(path);
    if (descriptor) break;
    std::error_code not_a_link;
    const fs::path next = path.parent_path() / fs::read_symlink(path, not_a_link);
    // Another process's /proc/PID/fd/N leads to a pipe, though its text names no file.
    std::error_code ignored;
    if (not_a_link || (fs::exists(path, ignored) && !fs::exists(next, ignored))) break;
    path = next;
  }
  if (descriptor == STDOUT_FILENO) name = "standard output";
  if (descriptor == STDERR_FILENO) name = "standard error";
}

bool Destination::collides_with(const Destination& other) const {
  // Two streams that lead to one place were joined on purpose, as by 2>&1.
  if (descriptor && other.descriptor) return descriptor == other.descriptor;
  if (same_inode(path, "/dev/null")) return false;
  std::error_code ignored;
  if (descriptor || other.descriptor) {
    return fs::is_regular_file(path, ignored) && same_inode(path, other.path);
  }
  return same_inode(path, other.path) || (path.filename() == other.path.filename() &&
                                          same_inode(folder_of(path), folder_of(other.path)));
}

bool Destination::is_file(const fs::path& file) const {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && same_inode(path, file);
}

}  // namespace ballpit::app
