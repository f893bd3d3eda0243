#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_EDGE_LISTS_NUMBERS_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_EDGE_LISTS_NUMBERS_H_

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace pathfinder::roads {

// A finite number, with a decimal point or an unambiguous decimal comma.
absl::StatusOr<double> ParseNumber(absl::string_view what, absl::string_view text);

// A number that the API takes as an edge's cost.
absl::StatusOr<double> ParseCost(absl::string_view text);

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_EDGE_LISTS_NUMBERS_H_
