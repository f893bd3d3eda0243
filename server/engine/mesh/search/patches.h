// The ground that a search saw, as far as a cost allows.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SEARCH_PATCHES_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SEARCH_PATCHES_H_

#include <cstdint>
#include <optional>
#include <random>
#include <span>
#include <vector>

#include "server/engine/mesh/search/cone_search.h"
#include "server/engine/mesh/search/locating.h"

namespace pathfinder::mesh {

// The patch's part of its face, within a square round all that `max_cost` reaches. May be empty.
std::vector<Vec2> OutlineOf(const View& view, const Patch& patch, double max_cost);

bool Covers(const View& view, const Patch& patch, double max_cost, Vec2 point);

struct PatchPoint {
  const Patch* patch = nullptr;
  Vec2 at;
  uint32_t goal = 0;
};

// The point nearest to any of `goals`, the cheapest of equals. `patches` has the start's.
PatchPoint NearestInPatches(const View& view, std::span<const Patch> patches, double max_cost,
                            std::span<const Position> goals);

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SEARCH_PATCHES_H_
