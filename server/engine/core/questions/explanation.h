// Why a request found no path, in words for a person.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_EXPLANATION_H_
#define PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_EXPLANATION_H_

#include <string>

#include "absl/status/statusor.h"
#include "server/engine/core/questions/path.h"

namespace pathfinder {

// `request` is valid, and had `outcome`. Empty if a path was found and nothing looks amiss.
absl::StatusOr<std::string> Explain(const QueryContext& context, const PathRequest& request,
                                    Outcome outcome);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_EXPLANATION_H_
