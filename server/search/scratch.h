#ifndef PATHFINDER_SERVER_SEARCH_SCRATCH_H_
#define PATHFINDER_SERVER_SEARCH_SCRATCH_H_

#include <cstddef>

namespace pathfinder {

// One thread's reusable search memory. Not thread-safe.
class Scratch {
 public:
  // The memory now reserved.
  size_t bytes() const;

  // Frees it; the next search reserves what it needs.
  void Release();
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_SEARCH_SCRATCH_H_
