// One change to a map.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_EDIT_H_
#define PATHFINDER_SERVER_ENGINE_CORE_EDIT_H_

#include <cstdint>
#include <string>
#include <variant>

#include "server/engine/core/geometry.h"

namespace pathfinder {

struct Edit {
  // The cost of keeping and replaying it, in the unit of Map::weight.
  uint64_t weight() const { return 16 + uint64_t{region.width} * region.height; }

  Rect region;
  std::variant<uint32_t, std::string> content;  // A terrain to fill with, or cells row by row.

  friend bool operator==(const Edit&, const Edit&) = default;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_EDIT_H_
