#include "server/runtime/container_limits.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/str_split.h"

namespace pathfinder {
namespace {

// Stops at the first word that is not a positive number: "max" and -1 both mean no limit.
std::vector<size_t> ReadNumbers(const std::filesystem::path& file) {
  std::vector<size_t> numbers;
  std::ifstream stream(file);
  for (int64_t number = 0; stream >> number && number > 0;) numbers.push_back(number);
  return numbers;
}

void ApplyCgroup(const std::filesystem::path& folder, Resources& resources) {
  for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
    for (const size_t bytes : ReadNumbers(folder / file)) {
      resources.memory_bytes = std::min(resources.memory_bytes, bytes);
    }
  }
  std::vector<size_t> quota_and_period;
  for (const char* file : {"cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"}) {
    std::ranges::copy(ReadNumbers(folder / file), std::back_inserter(quota_and_period));
  }
  if (quota_and_period.size() == 2) {
    resources.cpus = std::min(resources.cpus, (quota_and_period[0] - 1) / quota_and_period[1] + 1);
  }
}

}  // namespace

Resources MachineResources() {
  cpu_set_t allowed;
  const size_t cpus = sched_getaffinity(0, sizeof(allowed), &allowed) == 0
                          ? CPU_COUNT(&allowed)
                          : std::thread::hardware_concurrency();
  auto memory = static_cast<size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) {
    const size_t space = limit.rlim_cur;
    // Stacks, libraries and malloc's arenas take address space that they do not fill.
    memory = std::min(memory, space - std::min(space / 2, (size_t{1} << 30) + cpus * (32 << 20)));
  }
  return {std::max<size_t>(cpus, 1), memory};
}

Resources WithinCgroupLimits(Resources machine, const std::filesystem::path& root) {
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    // "4:cpu,cpuacct:/pod/app" in version 1, "0::/pod/app" in version 2.
    const std::vector<std::string> parts = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (parts.size() != 3) continue;
    std::filesystem::path folder = root / "sys/fs/cgroup" / parts[1];
    ApplyCgroup(folder, machine);
    for (const std::filesystem::path& name : std::filesystem::path(parts[2]).relative_path()) {
      ApplyCgroup(folder /= name, machine);
    }
  }
  return machine;
}

}  // namespace pathfinder
