// Each worker's search memory, kept warm between searches and held under one budget.

#ifndef PATHFINDER_SERVER_RUNTIME_SCRATCH_POOL_H_
#define PATHFINDER_SERVER_RUNTIME_SCRATCH_POOL_H_

#include <cstddef>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "server/base/mutex.h"
#include "server/engine/core/search/interrupt.h"
#include "server/engine/core/search/scratch.h"

namespace pathfinder {

// Thread-safe, given that each worker number is used by one thread.
class ScratchPool {
 public:
  struct GiveBack {
    ScratchPool* pool;
    size_t worker;
    void operator()(Scratch* /*scratch*/) const { pool->Return(worker); }
  };
  using Loan = std::unique_ptr<Scratch, GiveBack>;

  ScratchPool(size_t workers, size_t budget_bytes) : budget_(budget_bytes), slots_(workers) {}

  // Lends `worker` its scratch for a search that reserves `bytes`. Over the budget, idle workers
  // lose theirs, and then the search waits for others to end. It does not wait if it is the only
  // one, or needs no more than an even share.
  absl::StatusOr<Loan> Borrow(size_t worker, size_t bytes, Interrupt interrupt);

  // Takes idle workers' memory until `enough`.
  void Shed(absl::FunctionRef<bool()> enough);

  size_t bytes() const;

 private:
  // Searches write to their Scratch all the time, so each has its own cache lines.
  struct alignas(128) Slot {
    Scratch scratch;
    size_t bytes = 0;
    bool lent = false;
  };

  bool MakeRoom(Slot& slot, size_t bytes) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Resize(Slot& slot, size_t bytes) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Return(size_t worker);

  const size_t budget_;
  mutable Mutex mutex_;
  CondVar returned_;
  std::vector<Slot> slots_ ABSL_GUARDED_BY(mutex_);  // But for the scratch of one that is lent.
  size_t total_ ABSL_GUARDED_BY(mutex_) = 0;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_RUNTIME_SCRATCH_POOL_H_
