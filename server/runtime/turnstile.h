// Lets a few callers through at a time, in order, without blocking a thread for those who wait.

#ifndef PATHFINDER_SERVER_RUNTIME_TURNSTILE_H_
#define PATHFINDER_SERVER_RUNTIME_TURNSTILE_H_

#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <utility>

#include "server/base/mutex.h"

namespace pathfinder {

// Thread-safe.
class Turnstile {
 public:
  struct PassOn {
    void operator()(Turnstile* turnstile) const { turnstile->AdmitNext(); }
  };
  // Goes to the next in line when it is destroyed.
  using Turn = std::unique_ptr<Turnstile, PassOn>;

  Turnstile(size_t turns, size_t max_waiting) : free_turns_(turns), max_waiting_(max_waiting) {}

  // Calls `proceed` now, or later on the thread that ends a turn. False if the line is full.
  bool Enter(const void* who, std::function<void(Turn)> proceed);

  // Takes `who` out of the line. False if it is not waiting.
  bool Leave(const void* who);

 private:
  struct Waiter {
    const void* who;
    std::function<void(Turn)> proceed;
  };

  void AdmitNext();

  Mutex mutex_;
  size_t free_turns_ ABSL_GUARDED_BY(mutex_);
  const size_t max_waiting_;
  std::deque<Waiter> line_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_RUNTIME_TURNSTILE_H_
