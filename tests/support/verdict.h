// Helpers for the oracles.

#ifndef PATHFINDER_TESTS_SUPPORT_VERDICT_H_
#define PATHFINDER_TESTS_SUPPORT_VERDICT_H_

#include <cmath>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"

// Returns an error that quotes `condition`, and any further values, unless it holds.
#define REQUIRE(condition, ...) \
  if (!(condition)) return absl::InternalError(absl::StrCat("not so: " #condition " ", __VA_ARGS__))

namespace pathfinder::test {

// The API's tolerance.
inline bool IsClose(double cost, double truth) {
  return cost == truth || (std::isfinite(truth) && std::abs(cost - truth) <= 1e-6 * truth);
}

// Sums of the same steps in another order differ by less than this allows.
inline bool IsAtMost(double cost, double limit) { return cost <= limit * (1 + 1e-12); }

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SUPPORT_VERDICT_H_
