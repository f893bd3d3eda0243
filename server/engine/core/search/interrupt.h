#ifndef PATHFINDER_SERVER_ENGINE_CORE_SEARCH_INTERRUPT_H_
#define PATHFINDER_SERVER_ENGINE_CORE_SEARCH_INTERRUPT_H_

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace pathfinder {

// Polled by long work, about every hundred microseconds. An error stops the work and becomes its
// result. The function may also block, to yield to other work.
using Interrupt = absl::FunctionRef<absl::Status()>;

inline absl::Status NeverInterrupt() { return absl::OkStatus(); }

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_SEARCH_INTERRUPT_H_
