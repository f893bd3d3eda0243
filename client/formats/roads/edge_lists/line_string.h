// Lines in well-known text, as GeoPandas writes a geometry column.

#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_EDGE_LISTS_LINE_STRING_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_EDGE_LISTS_LINE_STRING_H_

#include <array>
#include <optional>

#include "absl/strings/string_view.h"

namespace pathfinder::roads {

// The x and y of the first and the last point of "LINESTRING (0 0, 3 4)". Unset for other text.
std::optional<std::array<std::array<double, 2>, 2>> EndsOfLineString(absl::string_view text);

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_EDGE_LISTS_LINE_STRING_H_
