#include "server/engine/cells/tiles/row_memory.h"

#include <new>

namespace pathfinder {
namespace {

constexpr size_t kCacheLine = 64;

struct FreeRows {
  void operator()(std::byte* rows) const {
    if (slab == nullptr) ::operator delete(rows, std::align_val_t{kCacheLine});
  }

  std::shared_ptr<const PageArray<std::byte>> slab;
  MemoryCharge charge;
};

}  // namespace

std::shared_ptr<std::byte> RowMemory::Allocate(size_t bytes) {
  const MemoryCharge charge(meter_, bytes + kOverheadBytes);
  if (bytes <= heap_bytes_left_) {
    heap_bytes_left_ -= bytes;
    return {static_cast<std::byte*>(::operator new(bytes, std::align_val_t{kCacheLine})),
            FreeRows{nullptr, charge}};
  }
  bytes = (bytes + kCacheLine - 1) / kCacheLine * kCacheLine;
  if (slab_used_ + bytes > kSlabBytes) {
    slab_ = std::make_shared<PageArray<std::byte>>(kSlabBytes, 0);
    slab_->PreferHugePages();
    slab_used_ = 0;
  }
  slab_->Pay(bytes);
  slab_used_ += bytes;
  return {slab_->data() + slab_used_ - bytes, FreeRows{slab_, charge}};
}

}  // namespace pathfinder
