// A*'s queue: least estimate first, then least remaining cost, then lowest node.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_SEARCH_OPEN_LIST_H_
#define PATHFINDER_SERVER_ENGINE_CORE_SEARCH_OPEN_LIST_H_

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "server/engine/core/memory_meter.h"

namespace pathfinder {

using Node = uint32_t;

// Most entries are never taken out, and the rest are taken in nearly rising order. So they wait
// unsorted in a ring of buckets, and only the current bucket's go through the heap, along with any
// that lie beyond the ring.
class OpenList {
 public:
  struct Entry {
    double estimate;
    Node node;
  };

  enum class Order {
    kExact,
    kByBucket,  // Enough for a flood whose steps all cost more than a bucket's width.
  };

  // `least` is a lower bound on the estimates to come.
  void Reset(double least, double bucket_width, Order order) {
    heap_.clear();
    front_ = kNoKey;
    links_.clear();
    occupied_.fill(0);
    free_ = kEnd;
    waiting_ = 0;
    least_ = least;
    buckets_per_cost_ = 1 / bucket_width;
    current_ = 0;
    order_ = order;
  }

  bool empty() const { return waiting_ == 0 && heap_.empty() && !has_front(); }

  void Push(double estimate, double remaining, Node node) {
    // Doubles that are not negative order as their bits do.
    const Key key = {std::bit_cast<uint64_t>(estimate),
                     (std::bit_cast<uint64_t>(remaining) & ~uint64_t{0xFFFF'FFFF}) | node};
    const int64_t bucket = BucketOf(key);
    if (static_cast<uint64_t>(bucket - current_ - 1) < kBuckets - 1) {
      PushToBucket(key, bucket % kBuckets);
    } else if (bucket <= current_ && key < front_ && (heap_.empty() || key < heap_.front())) {
      if (has_front()) PushToHeap(front_);
      front_ = key;
    } else {
      PushToHeap(key);
    }
  }

  // The list is not empty.
  Entry Pop() {
    if (has_front()) return EntryOf(std::exchange(front_, kNoKey));
    if (waiting_ > 0 && !IsOccupied(current_) &&
        (heap_.empty() || BucketOf(heap_.front()) > current_)) {
      Advance();
    }
    const Key key = IsOccupied(current_) ? PopFromBucket(current_ % kBuckets) : PopFromHeap();
    if (waiting_ == 0) current_ = std::max(current_, BucketOf(key));
    return EntryOf(key);
  }

  size_t bytes() const { return BytesOf(heap_, links_); }

 private:
  static constexpr uint64_t kBuckets = 1024;
  static constexpr uint32_t kEnd = ~uint32_t{0};

  struct Key {
    uint64_t estimate;
    uint64_t tie_break;

    // One wide comparison has no branch to mispredict.
    friend bool operator<(const Key& a, const Key& b) {
      __extension__ using Wide = unsigned __int128;
      return (Wide{a.estimate} << 64 | a.tie_break) < (Wide{b.estimate} << 64 | b.tie_break);
    }
  };

  struct Link {
    Key key;
    uint32_t next;
  };

  static constexpr Key kNoKey = {~uint64_t{0}, 0};

  static Entry EntryOf(const Key& key) {
    return {std::bit_cast<double>(key.estimate), static_cast<Node>(key.tie_break)};
  }

  bool has_front() const { return front_.estimate != kNoKey.estimate; }

  int64_t BucketOf(const Key& key) const {
    const double bucket = (std::bit_cast<double>(key.estimate) - least_) * buckets_per_cost_;
    return static_cast<int64_t>(std::min(bucket, 1e18));
  }

  bool IsOccupied(uint64_t bucket) const {
    return (occupied_[bucket % kBuckets / 64] >> (bucket % 64) & 1) != 0;
  }

  void PushToBucket(const Key& key, uint64_t slot) {
    const Link link = {key, IsOccupied(slot) ? heads_[slot] : kEnd};
    if (free_ == kEnd) {
      heads_[slot] = static_cast<uint32_t>(links_.size());
      links_.push_back(link);
    } else {
      heads_[slot] = free_;
      free_ = std::exchange(links_[free_], link).next;
    }
    occupied_[slot / 64] |= uint64_t{1} << (slot % 64);
    ++waiting_;
  }

  Key PopFromBucket(uint64_t slot) {
    Link& link = links_[heads_[slot]];
    const uint32_t next = std::exchange(link.next, free_);
    free_ = std::exchange(heads_[slot], next);
    occupied_[slot / 64] ^= uint64_t{next == kEnd} << (slot % 64);
    --waiting_;
    return link.key;
  }

  // Moves on to the next bucket that has entries, in the ring or in the heap.
  void Advance() {
    int64_t next = current_ + 1;
    uint64_t bits = 0;
    while ((bits = occupied_[next % kBuckets / 64] >> (next % 64)) == 0) next = (next | 63) + 1;
    current_ = next + std::countr_zero(bits);
    if (!heap_.empty()) current_ = std::min(current_, BucketOf(heap_.front()));
    if (order_ == Order::kByBucket) return;
    while (IsOccupied(current_)) PushToHeap(PopFromBucket(current_ % kBuckets));
  }

  void PushToHeap(const Key& key) {
    heap_.push_back(key);
    SiftUp(heap_.size() - 1, key);
  }

  void SiftUp(size_t hole, const Key& key) {
    for (; hole > 0 && key < heap_[(hole - 1) / 2]; hole = (hole - 1) / 2) {
      heap_[hole] = heap_[(hole - 1) / 2];
    }
    heap_[hole] = key;
  }

  Key PopFromHeap() {
    const Key top = heap_.front();
    const Key last = heap_.back();
    const size_t size = heap_.size() - 1;
    size_t hole = 0;
    for (size_t child = 1; child < size; hole = child, child = 2 * hole + 1) {
      child += heap_[child + 1] < heap_[child];
      if (child == size) break;
      heap_[hole] = heap_[child];
    }
    SiftUp(hole, last);
    heap_.pop_back();
    return top;
  }

  Key front_ = kNoKey;  // Less than every other entry, so often taken before it needs the heap.
  std::vector<Key> heap_;
  std::vector<Link> links_;
  std::array<uint32_t, kBuckets> heads_{};  // Meaningful where occupied.
  std::array<uint64_t, kBuckets / 64> occupied_{};
  uint32_t free_ = kEnd;
  size_t waiting_ = 0;  // Entries in the ring.
  double least_ = 0;
  double buckets_per_cost_ = 1;
  int64_t current_ = 0;
  Order order_ = Order::kExact;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_SEARCH_OPEN_LIST_H_
