// A limit on the memory that many calls hold at once.

#ifndef PATHFINDER_SERVER_RUNTIME_BYTE_BUDGET_H_
#define PATHFINDER_SERVER_RUNTIME_BYTE_BUDGET_H_

#include <atomic>
#include <cstddef>

namespace pathfinder {

// Thread-safe.
class ByteBudget {
 public:
  // One call's part of a budget, given back when it is destroyed. Thread-safe.
  class Share {
   public:
    explicit Share(ByteBudget& budget) : budget_(budget) {}
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;
    ~Share() { Clear(); }

    // False, taking nothing, if that would pass the limit. A small share always grows, so that big
    // ones cannot lock it out, and so does the only one, so that no call is too big ever to run.
    bool Grow(size_t bytes);

    void Shrink(size_t bytes) {
      bytes_ -= bytes;
      budget_.used_ -= bytes;
    }
    void Clear() { budget_.used_ -= bytes_.exchange(0); }
    size_t bytes() const { return bytes_; }

   private:
    ByteBudget& budget_;
    std::atomic<size_t> bytes_ = 0;
  };

  static constexpr size_t kSmallShare = size_t{64} << 10;

  explicit ByteBudget(size_t limit) : limit_(limit) {}

  size_t limit() const { return limit_; }
  size_t used() const { return used_; }

 private:
  const size_t limit_;
  std::atomic<size_t> used_ = 0;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_RUNTIME_BYTE_BUDGET_H_
