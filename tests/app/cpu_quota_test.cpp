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
  void mount(const std::string& mounts, const std::string& groups) const {
    put("proc/self/mountinfo", "22 1 8:1 / / rw shared:1 - ext4 /dev/sda1 rw\n" + mounts);
    put("proc/self/cgroup", groups);
  }
  [[nodiscard]] int cores() const { return cores_in_quota(*this / "").value_or(0); }
};

constexpr const char* unified_mount =
    "30 22 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n";

TEST_CASE_FIXTURE(MockSystem, "a container's CPU quota is rounded up to whole cores") {
  CHECK(cores() == 0);
  mount(unified_mount, "0::/\n");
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
  mount(unified_mount, "0::/pods/a:b/job\n");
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
  mount(unified_mount, "0::/../elsewhere\n");  // the process is outside all that it can see
  CHECK(cores() == 0);
}

TEST_CASE_FIXTURE(MockSystem, "a CPU quota of version 1 is found wherever it is mounted") {
  const auto limit = [&](const std::string& folder, const std::string& quota) {
    put(folder + "/cpu.cfs_quota_us", quota + "\n");
    put(folder + "/cpu.cfs_period_us", "100000\n");
  };
  const std::string mounts =
      "31 22 0:27 /docker/ab /groups/cpuset ro - cgroup cgroup rw,cpuset\n"
      "32 22 0:28 /docker/ab /groups/the\\040cpu ro master:9 - cgroup cgroup rw,cpuacct,cpu\n"
      "33 22 0:29 / /groups/unified rw - cgroup2 cgroup2 rw\n";
  mount(mounts, "5:cpuset:/docker/ab\n4:cpuacct,cpu:/docker/ab/job\n0::/\n");
  limit("groups/cpuset", "100000");
  limit("groups/the cpu", "-1");
  CHECK(cores() == 0);
  limit("groups/the cpu", "400000");
  CHECK(cores() == 4);
  limit("groups/the cpu/job", "150000");
  CHECK(cores() == 2);
  mount(mounts, "4:cpuacct,cpu:/docker/abc\n");
  CHECK(cores() == 0);
}

}  // namespace
}  // namespace ballpit::testing
