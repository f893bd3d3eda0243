// One account of all the memory that the process allocates. The budgets for the cache, scratch and
// replies share memory out fairly; this keeps their sum, and all that they do not see, under a
// limit.

#ifndef PATHFINDER_SERVER_BASE_MEMORY_ACCOUNT_H_
#define PATHFINDER_SERVER_BASE_MEMORY_ACCOUNT_H_

#include <cstddef>
#include <functional>
#include <new>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace pathfinder {

// Thread-safe. In the server, operator new charges it (counted_new.cc).
class MemoryAccount {
 public:
  // Frees what can be had again, until `enough` is true.
  using Reclaim = std::function<void(absl::FunctionRef<bool()> enough)>;

  // In force for as long as it lives. One at a time.
  class Limit {
   public:
    Limit(size_t bytes, Reclaim reclaim);
    Limit(const Limit&) = delete;
    Limit& operator=(const Limit&) = delete;
    ~Limit();
  };

  // Call before allocating. Within WithinMemory, throws std::bad_alloc, and charges nothing, if the
  // limit would be passed even after reclaiming.
  static void Charge(size_t bytes);
  static void Credit(size_t bytes);

  static size_t used();
  static size_t limit();
  static size_t refusals();

  // Under `ulimit -v`, pages that are never touched are scarce too.
  static bool counts_address_space();

  // RESOURCE_EXHAUSTED, for work that caught std::bad_alloc.
  static absl::Status Refusal();

  // Marks the thread's work as refusable.
  class Scope {
   public:
    Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();
  };

  // Within a Scope, marks a stretch that takes a lock, and so is neither refused nor made to
  // reclaim.
  class Exemption {
   public:
    Exemption();
    Exemption(const Exemption&) = delete;
    Exemption& operator=(const Exemption&) = delete;
    ~Exemption();

   private:
    int scopes_;
  };
};

// Runs `work`, which returns a Status or a StatusOr, and gives RESOURCE_EXHAUSTED if the account or
// the system has too little memory for it. Any allocation in it may reclaim or throw, so it takes
// no lock and changes nothing that is shared.
template <typename Work>
auto WithinMemory(Work work) -> decltype(work()) try {
  const MemoryAccount::Scope scope;
  return work();
} catch (const std::bad_alloc&) {
  return MemoryAccount::Refusal();
}

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_BASE_MEMORY_ACCOUNT_H_
