// Early returns for absl::Status and absl::StatusOr. The client shares no code with the server.

#ifndef PATHFINDER_CLIENT_FORMATS_STATUS_MACROS_H_
#define PATHFINDER_CLIENT_FORMATS_STATUS_MACROS_H_

#include <utility>

#define RETURN_IF_ERROR(expression)                                 \
  do {                                                              \
    if (auto failure = (expression); !failure.ok()) return failure; \
  } while (false)

#define PATHFINDER_PASTE(a, b) a##b
#define PATHFINDER_NUMBERED(name, line) PATHFINDER_PASTE(name, line)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define PATHFINDER_UNWRAP(result, target, expression) \
  auto result = (expression);                         \
  if (!result.ok()) return result.status();           \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

#define ASSIGN_OR_RETURN(target, expression) \
  PATHFINDER_UNWRAP(PATHFINDER_NUMBERED(result_, __LINE__), target, expression)

#endif  // PATHFINDER_CLIENT_FORMATS_STATUS_MACROS_H_
