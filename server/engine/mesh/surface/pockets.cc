#include "server/engine/mesh/surface/pockets.h"

#include <utility>

namespace pathfinder::mesh {

// Mouths are the bridges of the graph of polygons, which a depth-first search finds.
Pockets::Pockets(uint32_t polygons, absl::FunctionRef<std::span<const FaceId>(uint32_t)> faces_of,
                 Faces& faces)
    : ranks_(polygons, {kNone, kNone}) {
  struct Visit {
    uint32_t polygon;
    SideId entry;
    uint32_t lowest;  // The least rank that its descendants touch, but through the entry.
    uint32_t face = 0;
    uint32_t side = 0;
  };
  std::vector<Visit> stack;
  uint32_t next_rank = 0;
  const auto enter = [&](uint32_t polygon, SideId entry) {
    ranks_[polygon].first = next_rank;
    stack.push_back({polygon, entry, next_rank++});
  };
  for (uint32_t root = 0; root < polygons; ++root) {
    if (RankOf(root) == kNone) enter(root, kNone);
    while (!stack.empty()) {
      Visit& visit = stack.back();
      if (const std::span<const FaceId> own = faces_of(visit.polygon); visit.face < own.size()) {
        const SideId side = own[visit.face] + visit.side;
        if (++visit.side == faces[side].count) {
          visit.side = 0;
          ++visit.face;
        }
        const SideId twin = faces[side].twin;
        if (twin == kNone || side == visit.entry) continue;
        visit.lowest = std::min(visit.lowest, RankOf(faces[twin].polygon));
        if (RankOf(faces[twin].polygon) == kNone) enter(faces[twin].polygon, twin);
        continue;
      }
      const Visit done = visit;
      stack.pop_back();
      ranks_[done.polygon].second = next_rank;
      if (stack.empty()) break;
      stack.back().lowest = std::min(stack.back().lowest, done.lowest);
      if (done.lowest < RankOf(done.polygon)) continue;
      faces.Mutable(done.entry).is_mouth = 1;
      faces.Mutable(faces[done.entry].twin).is_mouth = 1;
    }
  }
}

}  // namespace pathfinder::mesh
