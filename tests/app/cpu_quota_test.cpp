// Control groups, in a folder that stands for the root of the file system.
#include "physics/support/cpu_quota.hpp"

#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

struct MockSystem : Folder {
  void put(const std::string& path, const std::string& text) const {
    std::filesystem::create_directories(std::filesystem::path(*this / path).parent_path());
    write(path, text);
  }
  void join(const std::string& groups) const { put("proc/self/cgroup", groups); }
  [[nodiscard]] int cores() const { return cores_in_quota(*this / "").value_or(0); }
};

TEST_CASE_FIXTURE(MockSystem, "a container's CPU quota is rounded up to whole cores") {
  CHECK(cores() == 0);
  join("0::/\n");
  CHECK(cores() == 0);
  for (const auto& [text, wanted] : {std::pair{"200000 100000\n", 2},
                                     {"250000 100000\n", 3},
                                     {"1000 100000\n", 1},
                                     {"400000 50000\n", 8},
                                     {"max 100000\n", 0},
                                     {"", 0},
                                     {"100000\n", 0},
                                     {"100000 0\n", 0},
                                     {"0 0\n", 0},
                                     {"1e300 1\n", 0},
                                     {"nan nan\n", 0}}) {
    const std::string limit = text;
    CAPTURE(limit);
    put("sys/fs/cgroup/cpu.max", limit);
    CHECK(cores() == wanted);
  }
}

TEST_CASE_FIXTURE(MockSystem, "the least CPU quota of a group and its parents holds") {
  join("0::/pods/a:b/job\n");
  put("sys/fs/cgroup/other/cpu.max", "100000 100000\n");
  put("sys/fs/cgroup/pods/a:b/job/cpu.max", "max 100000\n");
  CHECK(cores() == 0);
  put("sys/fs/cgroup/pods/cpu.max", "600000 100000\n");
  CHECK(cores() == 6);
  put("sys/fs/cgroup/pods/a:b/cpu.max", "800000 100000\n");
  CHECK(cores() == 6);
  put("sys/fs/cgroup/pods/a:b/job/cpu.max", "300000 100000\n");
  CHECK(cores() == 3);

  put("sys/fs/cgroup/cpu.max", "100000 100000\n");
  join("0::/../elsewhere\n");  // the process is outside all that it can see
  CHECK(cores() == 0);
}

TEST_CASE_FIXTURE(MockSystem, "a container's CPU quota of version 1 is found") {
  join("4:cpuacct,cpu:/docker/ab\n");
  put("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  CHECK(cores() == 0);
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "150000\n");
  CHECK(cores() == 2);
}

}  // namespace
}  // namespace ballpit::testing
