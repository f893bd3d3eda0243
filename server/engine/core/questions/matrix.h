// The cost from each source to each target.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_MATRIX_H_
#define PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_MATRIX_H_

#include <vector>

#include "absl/status/statusor.h"
#include "server/engine/core/questions/query.h"

namespace pathfinder {

struct MatrixRequest {
  Traveller traveller;
  std::vector<Location> sources;
  std::vector<Location> targets;
  bool snap_to_edges = false;
};

// A row per source; infinity where there is no path.
absl::StatusOr<std::vector<double>> GetCostMatrix(const QueryContext& context,
                                                  const MatrixRequest& request);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_MATRIX_H_
