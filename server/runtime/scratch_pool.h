// Each worker's search memory, kept warm between searches and held under one budget.

#ifndef PATHFINDER_SERVER_RUNTIME_SCRATCH_POOL_H_
#define PATHFINDER_SERVER_RUNTIME_SCRATCH_POOL_H_

#include <cstddef>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "server/base/mutex.h"
#include "server/engine/core/search/interrupt.h"
#include "server/engine/core/search/scratch.h"

namespace pathfinder {

// A search is counted as it grows, so a short one never waits, however large its map. Thread-safe,
// given that each worker number is used by one thread.
class ScratchPool {
 public:
  // A worker's scratch, for one search. Borrows `interrupt`.
  class Loan {
   public:
    Loan(ScratchPool& pool, size_t worker, Interrupt interrupt);
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan();

    Scratch& scratch() const { return scratch_; }

    // The search's Interrupt. Once it has grown past the budget, idle workers lose their scratch,
    // and then it waits for other searches to end. It does not wait with no more than an even
    // share, and one search at a time may go on regardless.
    absl::Status operator()() const;

   private:
    ScratchPool& pool_;
    const size_t worker_;
    const Interrupt interrupt_;
    Scratch& scratch_;
    mutable size_t counted_;
  };

  // New scratch for work that outlasts a worker's turn, counted in the same budget. Borrows
  // `interrupt`.
  class Guest {
   public:
    Guest(ScratchPool& pool, Interrupt interrupt) : pool_(pool), interrupt_(interrupt) {}
    Guest(const Guest&) = delete;
    Guest& operator=(const Guest&) = delete;
    ~Guest() { pool_.RecountGuest(counted_, 0); }

    Scratch& scratch() { return scratch_; }

    // The work's Interrupt. RESOURCE_EXHAUSTED if it grows when the guests have all the budget: it
    // cannot wait, as those that it would wait for may need its worker.
    absl::Status operator()() const;

   private:
    ScratchPool& pool_;
    const Interrupt interrupt_;
    Scratch scratch_;
    mutable size_t counted_ = 0;
  };

  ScratchPool(size_t workers, size_t budget_bytes) : budget_(budget_bytes), slots_(workers) {}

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

  Scratch& Lend(size_t worker);
  absl::Status Grow(size_t worker, Interrupt interrupt);
  void Return(size_t worker);
  bool RecountGuest(size_t from, size_t to);  // Whether the guests are within the budget.
  void Count(Slot& slot) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const size_t budget_;
  mutable Mutex mutex_;
  CondVar returned_;
  std::vector<Slot> slots_ ABSL_GUARDED_BY(mutex_);  // But for the scratch of one that is lent.
  size_t total_ ABSL_GUARDED_BY(mutex_) = 0;
  size_t of_guests_ ABSL_GUARDED_BY(mutex_) = 0;  // Part of the total.
  const Slot* overdrawn_ ABSL_GUARDED_BY(mutex_) = nullptr;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_RUNTIME_SCRATCH_POOL_H_
