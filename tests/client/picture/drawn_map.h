#ifndef PATHFINDER_TESTS_CLIENT_PICTURE_DRAWN_MAP_H_
#define PATHFINDER_TESTS_CLIENT_PICTURE_DRAWN_MAP_H_

#include <vector>

#include "absl/strings/str_replace.h"
#include "client/formats/cells.h"
#include "client/formats/grids/plain/plain_grids.h"

namespace pathfinder::picture {

// Rows are split by '/'.
inline formats::GridMap DrawnMap(absl::string_view rows) {
  return formats::ReadDrawing(absl::StrReplaceAll(rows, {{"/", "\n"}})).value().map;
}

inline formats::GridMap DrawnLevels(const std::vector<absl::string_view>& levels) {
  formats::GridMap map = DrawnMap(levels.front());
  map.levels = static_cast<int>(levels.size());
  for (size_t level = 1; level < levels.size(); ++level) map.cells += DrawnMap(levels[level]).cells;
  return map;
}

}  // namespace pathfinder::picture

#endif  // PATHFINDER_TESTS_CLIENT_PICTURE_DRAWN_MAP_H_
