#include "server/engine/fleet/ground/table.h"

#include <sys/mman.h>

namespace pathfinder::fleet {

void PreferHugePages(void* block, size_t bytes) {
  constexpr size_t kHugePage = size_t{2} << 20;
  if (std::align(kHugePage, kHugePage, block, bytes) != nullptr)
    madvise(block, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
}

}  // namespace pathfinder::fleet
