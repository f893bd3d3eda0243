// Waits for what another thread or process will bring about.

#ifndef PATHFINDER_TESTS_SUPPORT_EVENTUALLY_H_
#define PATHFINDER_TESTS_SUPPORT_EVENTUALLY_H_

#include "absl/functional/function_ref.h"
#include "absl/time/clock.h"

namespace pathfinder::test {

// The limit is there to end a failing test, and is no statement about speed.
inline bool Eventually(absl::FunctionRef<bool()> condition) {
  const absl::Time limit = absl::Now() + absl::Seconds(60);
  while (!condition()) {
    if (absl::Now() > limit) return false;
    absl::SleepFor(absl::Milliseconds(2));
  }
  return true;
}

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SUPPORT_EVENTUALLY_H_
