#include "server/runtime/scratch_pool.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "server/base/memory_account.h"
#include "server/base/status_macros.h"

namespace pathfinder {

ScratchPool::Loan::Loan(ScratchPool& pool, size_t worker, Interrupt interrupt)
    : pool_(pool),
      worker_(worker),
      interrupt_(interrupt),
      scratch_(pool.Lend(worker)),
      counted_(scratch_.bytes()) {}

ScratchPool::Loan::~Loan() { pool_.Return(worker_); }

absl::Status ScratchPool::Loan::operator()() const {
  RETURN_IF_ERROR(interrupt_());
  if (scratch_.bytes() <= counted_) return absl::OkStatus();
  counted_ = scratch_.bytes();
  const MemoryAccount::Exemption exemption;
  return pool_.Grow(worker_, interrupt_);
}

absl::Status ScratchPool::Guest::operator()() const {
  // Less is not worth the lock, so small work is never refused.
  constexpr size_t kCountEvery = size_t{256} << 10;
  RETURN_IF_ERROR(interrupt_());
  const size_t bytes = scratch_.bytes();
  if (bytes < counted_ + kCountEvery && counted_ < bytes + kCountEvery) return absl::OkStatus();
  const MemoryAccount::Exemption exemption;
  const size_t before = std::exchange(counted_, bytes);
  if (!pool_.RecountGuest(before, bytes) && bytes > before) {
    return absl::ResourceExhaustedError(
        "this and other long calls need more working memory than the server has for them; retry "
        "with backoff, ask for less, or give it more (--scratch-mb)");
  }
  pool_.Shed([&] { return pool_.bytes() <= pool_.budget_; });
  return absl::OkStatus();
}

bool ScratchPool::RecountGuest(size_t from, size_t to) {
  const MutexLock lock(mutex_);
  total_ += to - from;
  of_guests_ += to - from;
  if (to < from) returned_.NotifyAll();
  return of_guests_ <= budget_;
}

Scratch& ScratchPool::Lend(size_t worker) {
  const MutexLock lock(mutex_);
  slots_[worker].lent = true;
  return slots_[worker].scratch;
}

absl::Status ScratchPool::Grow(size_t worker, Interrupt interrupt) {
  constexpr auto kPollPeriod = std::chrono::milliseconds(2);
  {
    const MutexLock lock(mutex_);
    Slot& slot = slots_[worker];
    Count(slot);
    if (overdrawn_ == &slot || slot.bytes <= budget_ / slots_.size()) return absl::OkStatus();
  }
  while (true) {
    Shed([&] { return bytes() <= budget_; });
    const MutexLock lock(mutex_);
    const Slot& slot = slots_[worker];
    if (total_ <= budget_) return absl::OkStatus();
    if (overdrawn_ == nullptr) overdrawn_ = &slot;
    if (overdrawn_ == &slot) return absl::OkStatus();
    RETURN_IF_ERROR(interrupt());
    returned_.WaitUntil(mutex_, std::chrono::steady_clock::now() + kPollPeriod);
  }
}

void ScratchPool::Return(size_t worker) {
  const MutexLock lock(mutex_);
  Slot& slot = slots_[worker];
  Count(slot);
  slot.lent = false;
  if (overdrawn_ == &slot) overdrawn_ = nullptr;
  returned_.NotifyAll();
}

void ScratchPool::Shed(absl::FunctionRef<bool()> enough) {
  while (!enough()) {
    Scratch taken;  // Freed with no lock held, since a gigabyte takes long to give back.
    const MutexLock lock(mutex_);
    Slot& largest = *std::ranges::max_element(
        slots_, {}, [](const Slot& slot) { return slot.lent ? 0 : slot.bytes; });
    if (largest.lent || largest.bytes == 0) return;
    std::swap(taken, largest.scratch);
    Count(largest);
  }
}

void ScratchPool::Count(Slot& slot) {
  total_ -= std::exchange(slot.bytes, slot.scratch.bytes());
  total_ += slot.bytes;
}

size_t ScratchPool::bytes() const {
  const MutexLock lock(mutex_);
  return total_;
}

}  // namespace pathfinder
