#include "physics/support/cpu_quota.hpp"

#ifdef __linux__
#include <fcntl.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "physics/support/text.hpp"

namespace ballpit {
namespace {

constexpr double no_quota = 1e6;  // cores

/// Empty if it cannot be read.
std::string system_file([[maybe_unused]] const std::string& path) {
  std::string text;
#ifdef __linux__
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return text;
  std::array<char, 4096> block{};
  for (ssize_t size = 0; (size = read(file, block.data(), block.size())) > 0;)
    text.append(block.data(), static_cast<std::size_t>(size));
  close(file);
#endif
  return text;
}

std::vector<std::string> split_at(const std::string& text, const char* separators) {
  std::vector<std::string> parts;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find_first_of(separators, start), text.size());
    parts.push_back(text.substr(start, end - start));
  }
  return parts;
}

bool lists_cpu(const std::string& controllers) {
  return std::ranges::count(split_at(controllers, ","), "cpu") > 0;
}

/// The table of mounts writes a space as \040.
std::string mount_path(std::string path) {
  for (std::size_t at = 0; (at = path.find("\\040", at)) != std::string::npos;)
    path.replace(at, 4, " ");
  return path;
}

/// Each line of `groups` is number:controllers:path, and version 2's has no controllers.
std::optional<std::string> own_group(const std::string& groups, bool version_2) {
  for (const std::string& line : split_at(groups, "\n")) {
    const std::vector<std::string> fields = split_at(line, ":");
    if (fields.size() >= 3 && (version_2 ? fields[1].empty() : lists_cpu(fields[1])))
      return line.substr(fields[0].size() + fields[1].size() + 2);
  }
  return std::nullopt;
}

/// A group with no limit has "max" or -1 for its quota.
double quota_in(const std::string& folder, bool version_2) {
  const std::vector<std::string> words = split_at(
      version_2
          ? system_file(folder + "/cpu.max")
          : system_file(folder + "/cpu.cfs_quota_us") + system_file(folder + "/cpu.cfs_period_us"),
      " \n");
  if (words.size() != 2) return no_quota;
  const double cores = parse_number(words[0]).value_or(0) / parse_number(words[1]).value_or(0);
  return cores > 0 ? cores : no_quota;
}

}  // namespace

std::optional<int> cores_in_quota(const std::string& root) {
  const std::string groups = system_file(root + "/proc/self/cgroup");
  double least = no_quota;
  for (const std::string& line : split_at(system_file(root + "/proc/self/mountinfo"), "\n")) {
    // id parent device top folder ... - type source options
    const std::vector<std::string> fields = split_at(line, " ");
    if (fields.size() < 10) continue;
    const std::string& type = fields[fields.size() - 3];
    const bool version_2 = type == "cgroup2";
    if (!version_2 && !(type == "cgroup" && lists_cpu(fields.back()))) continue;

    // A container may be shown only the part of the tree that is under `top`.
    const std::string top = fields[3] == "/" ? "" : mount_path(fields[3]);
    const std::optional<std::string> group = own_group(groups, version_2);
    if (!group || !(*group + "/").starts_with(top + "/") || group->starts_with("/..")) continue;
    std::string folder = root + mount_path(fields[4]);
    least = std::min(least, quota_in(folder, version_2));
    for (const std::string& name : split_at(group->substr(top.size()), "/")) {
      if (name.empty()) continue;
      folder.append("/").append(name);
      least = std::min(least, quota_in(folder, version_2));
    }
  }
  return least < no_quota ? std::optional(static_cast<int>(std::ceil(least))) : std::nullopt;
}

}  // namespace ballpit
