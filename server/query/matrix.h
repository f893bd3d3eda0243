// The cost from each source to each target.

#ifndef PATHFINDER_SERVER_QUERY_MATRIX_H_
#define PATHFINDER_SERVER_QUERY_MATRIX_H_

#include <vector>

#include "absl/status/statusor.h"
#include "server/query/query.h"

namespace pathfinder {

struct MatrixRequest {
  Traveller traveller;
  std::vector<Location> sources;
  std::vector<Location> targets;
};

// A row per source; infinity where there is no path.
absl::StatusOr<std::vector<double>> GetCostMatrix(const QueryContext& context,
                                                  const MatrixRequest& request);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_QUERY_MATRIX_H_
