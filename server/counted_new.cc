// Makes operator new charge the memory account. The standard library builds the array and nothrow
// forms on these. Sanitizers need their own, so under them the account sees only PageArrays.

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

#include <malloc.h>

#include <cstddef>
#include <cstdlib>
#include <new>

#include "server/base/memory_account.h"

namespace {

using pathfinder::MemoryAccount;

void* Allocate(size_t bytes, size_t alignment) {
  void* block = alignment <= alignof(std::max_align_t) ? malloc(bytes) : memalign(alignment, bytes);
  if (block == nullptr) throw std::bad_alloc();
  // A large block is only address space until it is written to, so this is soon enough.
  try {
    MemoryAccount::Charge(malloc_usable_size(block));
  } catch (const std::bad_alloc&) {
    free(block);
    throw;
  }
  return block;
}

void Free(void* block) {
  MemoryAccount::Credit(malloc_usable_size(block));
  free(block);
}

}  // namespace

void* operator new(size_t bytes) { return Allocate(bytes, 1); }
void* operator new(size_t bytes, std::align_val_t alignment) {
  return Allocate(bytes, static_cast<size_t>(alignment));
}
void operator delete(void* block) noexcept { Free(block); }
void operator delete(void* block, size_t /*bytes*/) noexcept { Free(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { Free(block); }
void operator delete(void* block, size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  Free(block);
}

#endif
