// One query or index build in progress.

#ifndef PATHFINDER_SERVER_SEARCH_JOB_H_
#define PATHFINDER_SERVER_SEARCH_JOB_H_

#include <cstdint>
#include <utility>

#include "absl/status/statusor.h"
#include "server/search/interrupt.h"

namespace pathfinder {

class Scratch;

// Once interrupted, a job's loops end early and leave results that are safe to handle but
// meaningless. Finish turns those into the interrupt's error.
class Job {
 public:
  static constexpr int64_t kWorkPerPoll = 2048;

  Job(Scratch& scratch, Interrupt interrupt) : scratch_(scratch), interrupt_(interrupt) {}

  Scratch& scratch() { return scratch_; }

  // Accounts for `work`, in units of about one expansion. False when the job must stop.
  bool Spend(int64_t work = 1) {
    until_poll_ -= work;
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

#endif  // PATHFINDER_SERVER_SEARCH_JOB_H_
