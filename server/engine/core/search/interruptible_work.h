// One query or index build in progress.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_SEARCH_INTERRUPTIBLE_WORK_H_
#define PATHFINDER_SERVER_ENGINE_CORE_SEARCH_INTERRUPTIBLE_WORK_H_

#include <cstdint>
#include <utility>

#include "absl/status/statusor.h"
#include "server/engine/core/search/interrupt.h"

namespace pathfinder {

class Scratch;

// Once interrupted, a work's loops end early and leave results that are safe to handle but
// meaningless. Finish turns those into the interrupt's error.
class InterruptibleWork {
 public:
  static constexpr int64_t kWorkPerPoll = 2048;

  InterruptibleWork(Scratch& scratch, Interrupt interrupt)
      : scratch_(scratch), interrupt_(interrupt) {}

  Scratch& scratch() { return scratch_; }

  // Accounts for `units` of about one expansion each. False when the work must stop.
  bool Spend(int64_t units = 1) {
    until_poll_ -= units;
    return until_poll_ > 0 || Poll();
  }
  bool interrupted() const { return !status_.ok(); }

  template <typename Result>
  absl::StatusOr<Result> Finish(Result result) const {
    if (interrupted()) return status_;
    return result;
  }

  uint64_t expanded() const { return expanded_; }
  void CountExpansion() { ++expanded_; }

 private:
  [[gnu::noinline]] bool Poll() {
    if (status_.ok()) status_ = interrupt_();
    until_poll_ = status_.ok() ? kWorkPerPoll : 0;
    return status_.ok();
  }

  Scratch& scratch_;
  Interrupt interrupt_;
  absl::Status status_;
  int64_t until_poll_ = kWorkPerPoll;
  uint64_t expanded_ = 0;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_SEARCH_INTERRUPTIBLE_WORK_H_
