#include "engine/base/control_groups.h"

#include <unistd.h>

#include <fstream>
#include <string>

#include "gtest/gtest.h"

namespace qe {
namespace {

class ControlGroupsTest : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(root_); }

  void Write(const std::string& path, const std::string& text) const {
    std::filesystem::create_directories((root_ / path).parent_path());
    std::ofstream(root_ / path) << text << '\n';
  }
  ControlGroupLimits Read() const { return ReadControlGroupLimits(root_); }

 private:
  std::filesystem::path root_ = testing::TempDir() + "qe-groups-" + std::to_string(getpid());
};

TEST_F(ControlGroupsTest, WithoutFilesNothingIsLimited) {
  EXPECT_EQ(Read().memory, std::nullopt);
  EXPECT_EQ(Read().cores, std::nullopt);
}

TEST_F(ControlGroupsTest, Version2TakesTheTightestOfTheGroupAndItsAncestors) {
  Write("proc/self/cgroup", "0::/jobs/one:a");
  Write("proc/self/mountinfo", "30 24 0:26 / /my\\040groups rw shared:4 - cgroup2 cgroup2 rw");
  Write("my groups/jobs/memory.max", "1000");
  Write("my groups/jobs/cpu.max", "max 100000");
  Write("my groups/jobs/one:a/memory.max", "max");
  Write("my groups/jobs/one:a/cpu.max", "250000 100000");
  Write("my groups/jobs/other/memory.max", "5");
  EXPECT_EQ(Read().memory, 1000U);
  EXPECT_EQ(Read().cores, 3U);
}

TEST_F(ControlGroupsTest, Version1HasAMountForEachController) {
  Write("proc/self/cgroup", "5:cpuset:/x\n4:cpu,cpuacct:/a/b\n3:memory:/m\n0::/");
  Write("proc/self/mountinfo",
        "31 24 0:27 / /g/cpuset rw - cgroup cgroup rw,cpuset\n"
        "32 24 0:28 / /g/cpu rw - cgroup cgroup rw,cpu,cpuacct\n"
        "33 24 0:29 / /g/memory rw - cgroup cgroup rw,memory");
  Write("g/memory/memory.limit_in_bytes", "9223372036854771712");
  Write("g/memory/m/memory.limit_in_bytes", "4096");
  Write("g/cpu/a/cpu.cfs_quota_us", "50000");
  Write("g/cpu/a/cpu.cfs_period_us", "100000");
  Write("g/cpu/a/b/cpu.cfs_quota_us", "-1");
  Write("g/cpu/a/b/cpu.cfs_period_us", "100000");
  EXPECT_EQ(Read().memory, 4096U);
  EXPECT_EQ(Read().cores, 1U);
}

TEST_F(ControlGroupsTest, AContainerSeesItsOwnGroupAsTheTop) {
  Write("proc/self/cgroup", "3:memory:/docker/abc/inner");
  Write("proc/self/mountinfo", "33 24 0:29 /docker/abc /g ro - cgroup cgroup rw,memory");
  Write("g/memory.limit_in_bytes", "900");
  EXPECT_EQ(Read().memory, 900U);
  Write("g/inner/memory.limit_in_bytes", "800");
  EXPECT_EQ(Read().memory, 800U);
}

}  // namespace
}  // namespace qe
