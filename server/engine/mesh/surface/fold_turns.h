// Where a route may turn with no wall to turn round. Routes turn only at vertices, and one that
// doubles back at a fold, from one floor to another, may need any vertex near it.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SURFACE_FOLD_TURNS_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SURFACE_FOLD_TURNS_H_

#include <array>
#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "server/engine/mesh/surface/anchor.h"
#include "server/engine/mesh/surface/ground.h"
#include "server/engine/mesh/values/sparse_lists.h"

namespace pathfinder::mesh {

// Blocked polygons and obstacles can divide a fan, and then each polygon needs turns of its own.
// Until then one serves the whole fan, and there are far fewer.
enum Grain : uint8_t { kByFan, kByPolygon };

// A crossing between two polygons at the end of a fold, or else a pivot. That has no far end, and a
// route may only turn there, to double back through one of its folds.
struct FoldTurn {
  bool is_pivot() const { return !folds.empty(); }

  Grain grain = kByFan;
  std::array<Anchor, 2> ends;
  std::array<std::vector<uint32_t>, 2> fans;  // The polygons that meet side to side at each end.
  bool is_loop = false;                       // Those of both ends are the same.
  std::vector<SideId> folds;                  // The side of each that faces a pivot.
};

// Immutable. All versions share it.
struct FoldTurns {
  // INVALID_ARGUMENT if there would be too much to hold.
  static absl::Status CheckSize(const Ground& ground);

  explicit FoldTurns(const Ground& ground);

  std::vector<FoldTurn> all;  // Pivots come last.
  std::vector<Vec2> places;   // Of each again, closer together.
  // For each grain: the ends whose fans have a polygon, numbered as if there were no links.
  std::array<SparseLists, 2> by_polygon;
  std::array<size_t, 2> counts = {};  // Of each grain.
  MemoryCharge charge;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SURFACE_FOLD_TURNS_H_
