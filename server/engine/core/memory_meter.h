// Counts the bytes of maps and indexes. Each part charges itself for as long as it lives, so a part
// that many versions or forks share is counted once.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_MEMORY_METER_H_
#define PATHFINDER_SERVER_ENGINE_CORE_MEMORY_METER_H_

#include <atomic>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace pathfinder {

// Thread-safe.
class MemoryMeter {
 public:
  size_t bytes() const { return bytes_.load(std::memory_order_relaxed); }

 private:
  friend class MemoryCharge;
  std::atomic<size_t> bytes_ = 0;
};

// Holds bytes on a meter until destroyed. A null meter counts nothing.
class MemoryCharge {
 public:
  MemoryCharge() = default;
  MemoryCharge(std::shared_ptr<MemoryMeter> meter, size_t bytes)
      : meter_(std::move(meter)), bytes_(bytes) {
    if (meter_) meter_->bytes_.fetch_add(bytes_, std::memory_order_relaxed);
  }
  MemoryCharge(const MemoryCharge& other) : MemoryCharge(other.meter_, other.bytes_) {}
  MemoryCharge& operator=(MemoryCharge other) noexcept {
    std::swap(meter_, other.meter_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~MemoryCharge() {
    if (meter_) meter_->bytes_.fetch_sub(bytes_, std::memory_order_relaxed);
  }

  const std::shared_ptr<MemoryMeter>& meter() const { return meter_; }
  size_t bytes() const { return bytes_; }

 private:
  std::shared_ptr<MemoryMeter> meter_;
  size_t bytes_ = 0;
};

template <typename... Elements>
size_t BytesOf(const std::vector<Elements>&... vectors) {
  return ((vectors.capacity() * sizeof(Elements)) + ...);  // NOLINT(bugprone-sizeof-expression)
}

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_MEMORY_METER_H_
