// A priority queue for small whole numbers.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_GROUND_BUCKET_QUEUE_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_GROUND_BUCKET_QUEUE_H_

#include <algorithm>
#include <cstdint>

#include "server/engine/fleet/ground/table.h"

namespace pathfinder::fleet {

// Among equal keys the newest comes first, so a search runs straight across a plateau. Items are
// numbered as they are pushed, and stay until Clear.
template <typename Item>
class BucketQueue {
 public:
  void Clear() {
    if (!entries_.empty()) std::fill(heads_.begin() + least_, heads_.begin() + most_ + 1, kNone);
    entries_.clear();
    least_ = kNone;
    most_ = waiting_ = 0;
  }

  bool empty() const { return waiting_ == 0; }
  const Item& operator[](uint32_t number) const { return entries_[number].item; }

  void Push(uint32_t key, const Item& item) {
    if (key >= heads_.size()) heads_.resize(key + 64, kNone);
    entries_.push_back({item, heads_[key]});
    heads_[key] = entries_.size() - 1;
    least_ = std::min(least_, key);
    most_ = std::max(most_, key);
    ++waiting_;
  }

  // Returns the item's number.
  uint32_t Pop() {
    while (heads_[least_] == kNone) ++least_;
    const uint32_t number = heads_[least_];
    heads_[least_] = entries_[number].next;
    --waiting_;
    return number;
  }

 private:
  static constexpr uint32_t kNone = ~uint32_t{0};

  struct Entry {
    Item item;
    uint32_t next;
  };

  Table<Entry> entries_;
  Table<uint32_t> heads_;
  uint32_t least_ = kNone;
  uint32_t most_ = 0;
  uint32_t waiting_ = 0;
};

}  // namespace pathfinder::fleet

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_GROUND_BUCKET_QUEUE_H_
