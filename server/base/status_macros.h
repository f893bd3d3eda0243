// Early returns for absl::Status and absl::StatusOr.

#ifndef PATHFINDER_SERVER_BASE_STATUS_MACROS_H_
#define PATHFINDER_SERVER_BASE_STATUS_MACROS_H_

#include <utility>

#define RETURN_IF_ERROR(expression)                                     \
  do {                                                                  \
    if (auto status_to_return = (expression); !status_to_return.ok()) { \
      return status_to_return;                                          \
    }                                                                   \
  } while (false)

#define PATHFINDER_JOIN_EXPANDED(a, b) a##b
#define PATHFINDER_JOIN(a, b) PATHFINDER_JOIN_EXPANDED(a, b)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define ASSIGN_OR_RETURN(target, expression)              \
  auto PATHFINDER_JOIN(result_, __LINE__) = (expression); \
  if (!PATHFINDER_JOIN(result_, __LINE__).ok()) {         \
    return PATHFINDER_JOIN(result_, __LINE__).status();   \
  }                                                       \
  target = *std::move(PATHFINDER_JOIN(result_, __LINE__))
// NOLINTEND(bugprone-macro-parentheses)

#endif  // PATHFINDER_SERVER_BASE_STATUS_MACROS_H_
