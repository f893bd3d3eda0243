#include "server/runtime/scratch_pool.h"

#include <algorithm>
#include <chrono>

namespace pathfinder {

absl::StatusOr<ScratchPool::Loan> ScratchPool::Borrow(size_t worker, size_t bytes,
                                                      Interrupt interrupt) {
  constexpr auto kPollPeriod = std::chrono::milliseconds(2);
  const MutexLock lock(mutex_);
  Slot& slot = slots_[worker];
  while (!MakeRoom(slot, bytes)) {
    if (absl::Status status = interrupt(); !status.ok()) return status;
    returned_.WaitUntil(mutex_, std::chrono::steady_clock::now() + kPollPeriod);
  }
  Resize(slot, std::max(slot.bytes, bytes));
  slot.lent = true;
  return Loan(&slot.scratch, {this, worker});
}

bool ScratchPool::MakeRoom(Slot& slot, size_t bytes) {
  const auto fits = [&]() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    return bytes <= slot.bytes || total_ - slot.bytes + bytes <= budget_;
  };
  for (Slot& other : slots_) {
    if (fits()) return true;
    if (other.lent || &other == &slot) continue;
    other.scratch.Release();
    Resize(other, 0);
  }
  return fits() || total_ == slot.bytes || bytes <= budget_ / slots_.size();
}

void ScratchPool::Resize(Slot& slot, size_t bytes) {
  total_ = total_ - slot.bytes + bytes;
  slot.bytes = bytes;
}

void ScratchPool::Return(size_t worker) {
  const MutexLock lock(mutex_);
  Slot& slot = slots_[worker];
  Resize(slot, slot.scratch.bytes());
  slot.lent = false;
  returned_.NotifyAll();
}

void ScratchPool::Shed(absl::FunctionRef<bool()> enough) {
  const MutexLock lock(mutex_);
  for (Slot& slot : slots_) {
    if (slot.lent || enough()) continue;
    slot.scratch.Release();
    Resize(slot, 0);
  }
}

size_t ScratchPool::bytes() const {
  const MutexLock lock(mutex_);
  return total_;
}

}  // namespace pathfinder
