// One change to a map.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_EDIT_H_
#define PATHFINDER_SERVER_ENGINE_CORE_EDIT_H_

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "server/engine/core/geometry.h"
#include "server/engine/core/link.h"

namespace pathfinder {

// For each cell of a region, a bit for each direction in which it may not be left.
struct BarredSteps {
  std::string cells;

  friend bool operator==(const BarredSteps&, const BarredSteps&) = default;
};

struct LinkRemoval {
  uint32_t id = 0;

  friend bool operator==(LinkRemoval, LinkRemoval) = default;
};

struct EdgeChange {
  uint32_t edge = 0;
  std::optional<double> cost;  // Unset: the edge keeps its own.
  bool closed = false;

  friend bool operator==(const EdgeChange&, const EdgeChange&) = default;
};

struct Edit {
  // Such an edit has no region, and whether it is valid depends on the edits before it.
  bool changes_links() const {
    return std::holds_alternative<Link>(content) || std::holds_alternative<LinkRemoval>(content);
  }

  // The cost of keeping and replaying it, in the unit of Map::weight.
  uint64_t weight() const {
    return changes_links() ? 64 : 16 + uint64_t{region.width} * region.height;
  }

  Rect region;
  // A number is a terrain to fill with, and a string is terrains row by row.
  std::variant<uint32_t, std::string, BarredSteps, Link, LinkRemoval, EdgeChange> content;

  friend bool operator==(const Edit&, const Edit&) = default;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_EDIT_H_
