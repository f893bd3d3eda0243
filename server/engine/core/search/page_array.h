// A large array of zeroed values, straight from the operating system.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_SEARCH_PAGE_ARRAY_H_
#define PATHFINDER_SERVER_ENGINE_CORE_SEARCH_PAGE_ARRAY_H_

#include <sys/mman.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>

#include "server/base/memory_account.h"

namespace pathfinder {

// A page costs neither time nor memory until it is first touched, and goes back to the system, not
// to the allocator, when the array is destroyed.
template <typename T>
class PageArray {
  static_assert(std::is_trivial_v<T>);

 public:
  PageArray() = default;
  // Charges the memory account for every page.
  explicit PageArray(size_t size) : PageArray(size, size * sizeof(T)) {}

  // Charges for `paid` bytes. The owner pays for the rest as it comes to write to them.
  PageArray(size_t size, size_t paid) : values_(nullptr, Unmap{size * sizeof(T), 0}) {
    if (size == 0) return;
    void* pages =
        mmap(nullptr, bytes(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    values_.reset(static_cast<T*>(pages));
    Pay(paid);
  }

  void Pay(size_t more) {
    more = std::min(more, bytes() - paid());
    MemoryAccount::Charge(more);
    values_.get_deleter().paid += more;
  }
  size_t paid() const { return values_.get_deleter().paid; }

  // For an array that is read at random.
  void PreferHugePages() { madvise(data(), bytes(), MADV_HUGEPAGE); }
  void AvoidHugePages() { madvise(data(), bytes(), MADV_NOHUGEPAGE); }

  size_t bytes() const { return values_.get_deleter().bytes; }
  size_t size() const { return bytes() / sizeof(T); }
  T* data() { return values_.get(); }
  const T* data() const { return values_.get(); }
  T& operator[](size_t index) { return data()[index]; }
  const T& operator[](size_t index) const { return data()[index]; }

 private:
  struct Unmap {
    void operator()(T* values) const {
      munmap(values, bytes);
      MemoryAccount::Credit(paid);
    }
    size_t bytes;
    size_t paid;
  };

  std::unique_ptr<T, Unmap> values_{nullptr, Unmap{0, 0}};
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_SEARCH_PAGE_ARRAY_H_
