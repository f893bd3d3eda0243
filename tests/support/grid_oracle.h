// Judges the engine's answers on grids by brute force. Locations must be cells.

#ifndef PATHFINDER_TESTS_SUPPORT_GRID_ORACLE_H_
#define PATHFINDER_TESTS_SUPPORT_GRID_ORACLE_H_

#include <vector>

#include "absl/status/status.h"
#include "server/engine/core/questions/flow_field.h"
#include "server/engine/core/questions/matrix.h"
#include "server/engine/core/questions/path.h"
#include "server/engine/core/questions/random_places.h"
#include "server/engine/core/questions/reachable.h"
#include "server/engine/core/questions/sight.h"
#include "tests/support/plain_grid.h"

namespace pathfinder::test {

// Each is OK if the answer is one that the API allows, and otherwise says what is wrong.
absl::Status Judge(const PlainGrid& grid, const PathRequest& request, const PathAnswer& answer);
absl::Status Judge(const PlainGrid& grid, const SightRequest& request, const SightAnswer& answer);
absl::Status Judge(const PlainGrid& grid, const ReachableRequest& request, const Reachable& answer);
absl::Status Judge(const PlainGrid& grid, const FlowFieldRequest& request, const FlowField& answer);
absl::Status Judge(const PlainGrid& grid, const MatrixRequest& request,
                   const std::vector<double>& answer);
absl::Status Judge(const PlainGrid& grid, const RandomPlacesRequest& request,
                   const std::vector<Location>& answer);

// Whether `smooth` keeps some of the points of `turns`, joined at no greater price.
absl::Status JudgeSmoothing(const PlainGrid& grid, const PathRequest& request, const Path& turns,
                            const Path& smooth);

std::vector<Cell> CellsOf(const Path& path);
std::vector<Site> SitesOf(const Path& path);

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SUPPORT_GRID_ORACLE_H_
