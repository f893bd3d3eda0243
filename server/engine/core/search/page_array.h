// A large array of zeroed values, straight from the operating system.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_SEARCH_PAGE_ARRAY_H_
#define PATHFINDER_SERVER_ENGINE_CORE_SEARCH_PAGE_ARRAY_H_

#include <sys/mman.h>

#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>

#include "server/base/memory_account.h"

namespace pathfinder {

// A page costs neither time nor memory until it is first touched, and goes back to the system, not
// to the allocator, when the array is destroyed. The memory account counts every page.
template <typename T>
class PageArray {
  static_assert(std::is_trivial_v<T>);

 public:
  PageArray() = default;
  explicit PageArray(size_t size) : values_(nullptr, Unmap{size * sizeof(T)}) {
    if (size == 0) return;
    MemoryAccount::Charge(bytes());
    void* pages =
        mmap(nullptr, bytes(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) {
      MemoryAccount::Credit(bytes());
      throw std::bad_alloc();
    }
    values_.reset(static_cast<T*>(pages));
  }

  // For an array that is read at random. In a very large one, a few scattered writes would make all
  // of it resident.
  void PreferHugePages() {
    if (bytes() <= size_t{512} << 20) madvise(data(), bytes(), MADV_HUGEPAGE);
  }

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
      MemoryAccount::Credit(bytes);
    }
    size_t bytes;
  };

  std::unique_ptr<T, Unmap> values_{nullptr, Unmap{0}};
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_SEARCH_PAGE_ARRAY_H_
