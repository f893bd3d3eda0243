#include "server/runtime/container_limits.h"

#include <fstream>
#include <map>
#include <string>

#include "gtest/gtest.h"
#include "tests/support/temporary_folder.h"

namespace pathfinder::test {
namespace {

// The CPUs and bytes left of 16 and 9,000 under these files.
std::pair<size_t, size_t> LimitsUnder(const std::string& memberships,
                                      std::map<std::string, std::string> files) {
  const TemporaryFolder root;
  files["../../../proc/self/cgroup"] = memberships;
  for (const auto& [name, text] : files) {
    const auto file = (root.path() / "sys/fs/cgroup" / name).lexically_normal();
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file) << text << '\n';
  }
  const Resources resources = WithinCgroupLimits({16, 9000}, root.path());
  return {resources.cpus, resources.memory_bytes};
}

using CpusAndBytes = std::pair<size_t, size_t>;

TEST(ContainerLimits, Version2) {
  EXPECT_EQ(LimitsUnder("0::/", {{"cpu.max", "150000 100000"}, {"memory.max", "4096"}}),
            CpusAndBytes(2, 4096));
  EXPECT_EQ(LimitsUnder("0::/", {{"cpu.max", "max 100000"}, {"memory.max", "max"}}),
            CpusAndBytes(16, 9000));
}

TEST(ContainerLimits, TheTightestAncestorWins) {
  EXPECT_EQ(LimitsUnder("0::/pod/app", {{"pod/cpu.max", "300000 100000"},
                                        {"pod/app/cpu.max", "800000 100000"},
                                        {"pod/memory.max", "5000"},
                                        {"pod/app/memory.max", "2000"}}),
            CpusAndBytes(3, 2000));
}

TEST(ContainerLimits, Version1WithTheContainersOwnGroupMountedAsTheRoot) {
  EXPECT_EQ(LimitsUnder("5:memory:/docker/1f\n3:cpu,cpuacct:/docker/1f",
                        {{"memory/memory.limit_in_bytes", "1024"},
                         {"cpu,cpuacct/cpu.cfs_quota_us", "10000"},
                         {"cpu,cpuacct/cpu.cfs_period_us", "100000"}}),
            CpusAndBytes(1, 1024));
}

TEST(ContainerLimits, Version1Unlimited) {
  EXPECT_EQ(
      LimitsUnder("5:memory:/\n3:cpu:/", {{"memory/memory.limit_in_bytes", "9223372036854771712"},
                                          {"cpu/cpu.cfs_quota_us", "-1"},
                                          {"cpu/cpu.cfs_period_us", "100000"}}),
      CpusAndBytes(16, 9000));
}

}  // namespace

}  // namespace pathfinder::test
