#include "server/runtime/byte_budget.h"

namespace pathfinder {

bool ByteBudget::Share::Grow(size_t bytes) {
  const size_t mine = bytes_ += bytes;
  const size_t all = budget_.used_ += bytes;
  if (all <= budget_.limit_ || mine <= kSmallShare || all <= mine + kSmallShare) return true;
  Shrink(bytes);
  return false;
}

}  // namespace pathfinder
