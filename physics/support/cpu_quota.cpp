#include "physics/support/cpu_quota.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>

namespace ballpit {

std::optional<int> cores_in_quota(const std::string& root) {
  constexpr double no_quota = 1e6;  // cores
  double least = no_quota;
  // A group with no limit has "max" or -1 for its quota.
  const auto include = [&](std::istream& quotas, std::istream& periods) {
    double quota = 0;
    double period = 0;
    if (quotas >> quota && periods >> period && quota > 0) least = std::min(least, quota / period);
  };
  const std::string groups = root + "/sys/fs/cgroup";
  std::ifstream old_quota(groups + "/cpu/cpu.cfs_quota_us");  // version 1, as a container sees it
  std::ifstream old_period(groups + "/cpu/cpu.cfs_period_us");
  include(old_quota, old_period);

  std::ifstream own(root + "/proc/self/cgroup");
  for (std::string line; std::getline(own, line);) {
    if (!line.starts_with("0::/") || line.starts_with("0::/..")) continue;
    for (std::string path = line.substr(3) + "/"; !path.empty();) {
      path.resize(path.rfind('/'));
      std::ifstream limit(groups + path + "/cpu.max");
      include(limit, limit);
    }
  }
  return least < no_quota ? std::optional(static_cast<int>(std::ceil(least))) : std::nullopt;
}

}  // namespace ballpit
