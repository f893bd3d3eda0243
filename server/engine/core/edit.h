// One change to a map.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_EDIT_H_
#define PATHFINDER_SERVER_ENGINE_CORE_EDIT_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "server/engine/core/geometry.h"
#include "server/engine/core/link.h"
#include "server/engine/core/obstacle.h"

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

struct PolygonChange {
  uint32_t polygon = 0;
  uint32_t terrain = 0;

  friend bool operator==(PolygonChange, PolygonChange) = default;
};

struct ObstacleRemoval {
  uint32_t id = 0;

  friend bool operator==(ObstacleRemoval, ObstacleRemoval) = default;
};

struct Edit {
  template <typename... Contents>
  bool Holds() const {
    return (std::holds_alternative<Contents>(content) || ...);
  }

  bool changes_links() const { return Holds<Link, LinkRemoval>(); }

  // Whether it is valid depends on the edits before it.
  bool names_an_id() const { return changes_links() || Holds<Obstacle, ObstacleRemoval>(); }

  // The field that holds the content, as a caller would write it after "edits[0]".
  const char* field() const {
    static constexpr std::array kFields = {".terrain",  ".cells",        ".barred",
                                           ".put_link", ".remove_link",  ".edge",
                                           ".polygon",  ".put_obstacle", ".remove_obstacle"};
    static_assert(kFields.size() == std::variant_size_v<decltype(content)>);
    return kFields[content.index()];
  }

  // The cost of keeping and replaying it, in the unit of Map::weight.
  uint64_t weight() const {
    if (const auto* obstacle = std::get_if<Obstacle>(&content))
      return 64 + sizeof(Point) * obstacle->outline.size();
    return names_an_id() ? 64 : 16 + uint64_t{region.width} * region.height;
  }

  Rect region;
  // A number is a terrain to fill with, and a string is terrains row by row.
  std::variant<uint32_t, std::string, BarredSteps, Link, LinkRemoval, EdgeChange, PolygonChange,
               Obstacle, ObstacleRemoval>
      content;

  friend bool operator==(const Edit&, const Edit&) = default;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_EDIT_H_
