// Lists for a few of many keys, where most look-ups find nothing.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_VALUES_SPARSE_LISTS_H_
#define PATHFINDER_SERVER_ENGINE_MESH_VALUES_SPARSE_LISTS_H_

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "server/engine/core/memory_meter.h"

namespace pathfinder::mesh {

class SparseLists {
 public:
  struct Entry {
    uint32_t key;
    uint32_t item;

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  SparseLists() = default;

  explicit SparseLists(std::vector<Entry> entries) : entries_(std::move(entries)) {
    if (entries_.empty()) return;
    std::ranges::sort(entries_);
    filter_.resize(std::bit_ceil(entries_.size()));
    for (const Entry& entry : entries_) filter_[WordOf(entry.key)] |= BitOf(entry.key);
  }

  std::span<const Entry> At(uint32_t key) const {
    if (filter_.empty() || (filter_[WordOf(key)] & BitOf(key)) == 0) [[likely]]
      return {};
    return std::ranges::equal_range(entries_, key, {}, &Entry::key);
  }

  size_t bytes() const { return BytesOf(entries_, filter_); }

 private:
  size_t WordOf(uint32_t key) const { return key / 64 & (filter_.size() - 1); }
  static uint64_t BitOf(uint32_t key) { return uint64_t{1} << key % 64; }

  std::vector<Entry> entries_;
  std::vector<uint64_t> filter_;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_VALUES_SPARSE_LISTS_H_
