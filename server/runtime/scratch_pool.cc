#include "server/runtime/scratch_pool.h"

#include <algorithm>
#include <chrono>

namespace pathfinder {

absl::StatusOr<ScratchPool::Loan> ScratchPool::Borrow(size_t worker, size_t bytes,
                                                      Interrupt interrupt) {
  constexpr auto kPollPeriod = std::chrono::milliseconds(2);
  Slot& slot = slots_[worker];
  std::unique_lock lock(mutex_);
  while (!MakeRoom(slot, bytes)) {
    if (absl::Status status = interrupt(); !status.ok()) return status;
    returned_.wait_for(lock, kPollPeriod);
  }
  Resize(slot, std::max(slot.bytes, bytes));
  slot.lent = true;
  return Loan(&slot.scratch, {this, worker});
}

bool ScratchPool::MakeRoom(Slot& slot, size_t bytes) {
  const auto fits = [&] { return bytes <= slot.bytes || total_ - slot.bytes + bytes <= budget_; };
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
  Slot& slot = slots_[worker];
  const std::lock_guard lock(mutex_);
  Resize(slot, slot.scratch.bytes());
  slot.lent = false;
  returned_.notify_all();
}

size_t ScratchPool::bytes() const {
  const std::lock_guard lock(mutex_);
  return total_;
}

}  // namespace pathfinder
