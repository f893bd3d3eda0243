// Lists for a few of many keys, where most look-ups find nothing.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_VALUES_SPARSE_LISTS_H_
#define PATHFINDER_SERVER_ENGINE_MESH_VALUES_SPARSE_LISTS_H_

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>

#include "absl/container/inlined_vector.h"

namespace pathfinder::mesh {

class SparseLists {
 public:
  struct Entry {
    uint32_t key;
    uint32_t item;

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  SparseLists() = default;

  explicit SparseLists(std::span<const Entry> entries) : entries_(entries.begin(), entries.end()) {
    if (entries_.empty()) return;
    filter_.resize(std::bit_ceil(entries_.size()));
    first_.resize(filter_.size() + 1);
    std::ranges::sort(entries_, {},
                      [&](Entry entry) { return std::pair(BucketOf(entry.key), entry); });
    for (const Entry& entry : entries_) {
      filter_[BucketOf(entry.key / 64)] |= BitOf(entry.key);
      ++first_[BucketOf(entry.key) + 1];
    }
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
  }

  std::span<const Entry> At(uint32_t key) const {
    if (filter_.empty() || (filter_[BucketOf(key / 64)] & BitOf(key)) == 0) [[likely]]
      return {};
    const std::span bucket(entries_.data() + first_[BucketOf(key)],
                           entries_.data() + first_[BucketOf(key) + 1]);
    if (bucket.empty() || (bucket.front().key == key && bucket.back().key == key)) return bucket;
    return std::ranges::equal_range(bucket, key, {}, &Entry::key);
  }

  size_t bytes() const {
    return entries_.size() * sizeof(Entry) + filter_.size() * (sizeof(uint64_t) + sizeof(uint32_t));
  }

 private:
  size_t BucketOf(uint32_t number) const { return number & (filter_.size() - 1); }
  static uint64_t BitOf(uint32_t key) { return uint64_t{1} << key % 64; }

  // A search lists its goal's faces, which is not worth an allocation.
  absl::InlinedVector<Entry, 4> entries_;
  absl::InlinedVector<uint64_t, 4> filter_;
  absl::InlinedVector<uint32_t, 5> first_;  // By bucket.
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_VALUES_SPARSE_LISTS_H_
