// Where the rows of tile matrices are kept.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_TILES_ROW_MEMORY_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_TILES_ROW_MEMORY_H_

#include <cstddef>
#include <memory>

#include "server/engine/core/memory_meter.h"
#include "server/engine/core/search/page_array.h"

namespace pathfinder {

// A large table's rows lie together in huge pages, which a search reads sooner and which go back to
// the system whole. A few rows come from the heap, so that an edit's are freed with it.
class RowMemory {
 public:
  static constexpr size_t kOverheadBytes = 128;

  // For rows that are replaced one by one.
  static RowMemory OnHeap(std::shared_ptr<MemoryMeter> meter) {
    return {std::move(meter), SIZE_MAX};
  }

  static RowMemory ForTable(std::shared_ptr<MemoryMeter> meter) {
    return {std::move(meter), kSlabBytes / 4};
  }

  // Aligned to a cache line. Charges the meter for `bytes` and kOverheadBytes while it is held.
  std::shared_ptr<std::byte> Allocate(size_t bytes);

 private:
  static constexpr size_t kSlabBytes = 8 << 20;

  RowMemory(std::shared_ptr<MemoryMeter> meter, size_t heap_bytes)
      : meter_(std::move(meter)), heap_bytes_left_(heap_bytes) {}

  std::shared_ptr<MemoryMeter> meter_;
  size_t heap_bytes_left_;
  std::shared_ptr<PageArray<std::byte>> slab_;
  size_t slab_used_ = kSlabBytes;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_TILES_ROW_MEMORY_H_
