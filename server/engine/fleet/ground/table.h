// The planner's containers, which count against the scratch budget.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_GROUND_TABLE_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_GROUND_TABLE_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "server/engine/core/search/scratch.h"

namespace pathfinder::fleet {

// While one lives, its thread's Tables count as part of `scratch`. It must outlive them.
class TableAccount {
 public:
  explicit TableAccount(Scratch& scratch) { held_ = &scratch.Own<Held>().count; }
  TableAccount(const TableAccount&) = delete;
  TableAccount& operator=(const TableAccount&) = delete;
  ~TableAccount() { held_ = nullptr; }

  static size_t& bytes() { return *held_; }

 private:
  struct Held final : Scratch::Part {
    size_t bytes() const override { return count; }
    size_t count = 0;
  };

  static inline thread_local size_t* held_ = nullptr;
};

// For those that lie wholly within the block. Large tables are read at random.
void PreferHugePages(void* block, size_t bytes);

template <typename T>
struct Counted {
  using value_type = T;

  Counted() = default;
  template <typename Other>
  Counted(Counted<Other> /*other*/) {}  // NOLINT(google-explicit-constructor): allocators convert.

  T* allocate(size_t count) {
    T* const values = std::allocator<T>().allocate(count);
    TableAccount::bytes() += count * kSize;
    PreferHugePages(static_cast<void*>(values), count * kSize);
    return values;
  }
  void deallocate(T* values, size_t count) {
    TableAccount::bytes() -= count * kSize;
    std::allocator<T>().deallocate(values, count);
  }

  friend bool operator==(Counted, Counted) { return true; }

  static constexpr size_t kSize = sizeof(T);  // NOLINT(bugprone-sizeof-expression): even a pointer.
};

template <typename T>
using Table = std::vector<T, Counted<T>>;

// Numbered from 0 as the planner comes to them.
using Place = uint32_t;
inline constexpr Place kNowhere = ~Place{0};

// Grows as it is indexed, so a reference lasts only until the next lookup.
template <typename T>
class PerPlace {
 public:
  explicit PerPlace(T initial = {}) : initial_(initial) {}

  T& operator[](Place place) {
    if (place >= size_) [[unlikely]]
      Cover(place);
    return values_[place];
  }

  void Prefetch(Place place) const {
    if (place < size_) __builtin_prefetch(&values_[place]);
  }

 private:
  [[gnu::noinline]] void Cover(Place place) {
    values_.resize(place + 256, initial_);
    size_ = place + 256;
  }

  Table<T> values_;
  Place size_ = 0;
  T initial_;
};

}  // namespace pathfinder::fleet

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_GROUND_TABLE_H_
