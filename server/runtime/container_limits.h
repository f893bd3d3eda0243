// How much of the machine this process may use. Neither gRPC nor the C++ library reads cgroups.

#ifndef PATHFINDER_SERVER_RUNTIME_CONTAINER_LIMITS_H_
#define PATHFINDER_SERVER_RUNTIME_CONTAINER_LIMITS_H_

#include <cstddef>
#include <filesystem>

namespace pathfinder {

struct Resources {
  size_t cpus = 1;
  size_t memory_bytes = 0;
};

// The machine's memory, cut to what the address space has room for, and the CPUs that this process
// may be scheduled on.
Resources MachineResources();

// `machine`, cut to the tightest limits of the process's cgroups, version 1 or 2, and their
// parents. A fraction of a CPU rounds up. `root` is where /proc and /sys are found.
Resources WithinCgroupLimits(Resources machine, const std::filesystem::path& root = "/");

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_RUNTIME_CONTAINER_LIMITS_H_
