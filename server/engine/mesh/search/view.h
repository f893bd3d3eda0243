// A version of a mesh as one movement sees it.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SEARCH_VIEW_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SEARCH_VIEW_H_

#include <array>
#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "server/engine/core/movement.h"
#include "server/engine/core/search/interruptible_work.h"
#include "server/engine/mesh/surface/passages.h"
#include "server/engine/mesh/surface/surface.h"

namespace pathfinder::mesh {

// The cost of each terrain, and what that means on one version. Infinity is blocked.
class TerrainCosts {
 public:
  // `request` overrides `own`.
  TerrainCosts(const Surface& surface, const Movement& own, const Movement& request);
  static TerrainCosts AllOpen() { return {}; }

  double operator[](uint16_t terrain) const { return costs_[terrain]; }
  double least() const { return least_; }  // Of the open terrains that some polygon has.
  bool is_uniform() const { return is_uniform_; }
  bool has_blocked_ground() const { return has_blocked_ground_; }  // By terrain or an obstacle.
  Grain finest_grain() const { return has_blocked_ground_ ? kByPolygon : kByFan; }

 private:
  TerrainCosts() { costs_.fill(1); }

  std::array<double, kCovered + 1> costs_;
  double least_ = 1;
  bool is_uniform_ = true;
  bool has_blocked_ground_ = false;
};

// A place on the surface.
struct Spot {
  bool is_blocked() const { return faces.empty(); }

  Vec2 at;
  absl::InlinedVector<FaceId, 4> faces;  // The open ones that contain it, exactly.
};

// Borrowed for one query or build.
struct View {
  const Polygons& polygons() const { return surface.polygons(); }
  double tolerance() const { return polygons().tolerance(); }

  // Of the face that has this side. kNone, the twin of a wall, is blocked.
  double CostOf(SideId side) const {
    return side == kNone ? kInfinity : costs[faces[side].terrain];
  }
  bool IsOpen(SideId side) const { return CostOf(side) < kInfinity; }

  // Visits the open sides but its twin that a straight line can enter from this one.
  template <typename Visitor>
  void ForEachAcrossFold(SideId side, Visitor visit) const {
    if (!faces[side].is_fold) [[likely]]
      return;
    for (const auto [key, other] : surface.ground().across_folds().At(side)) {
      if (IsOpen(other) && faces[faces.FaceOf(other)].next_piece == kNone) visit(other);
    }
  }

  // The same with its twin.
  template <typename Visitor>
  void ForEachBeyond(SideId side, Visitor visit) const {
    if (IsOpen(faces[side].twin)) visit(faces[side].twin);
    ForEachAcrossFold(side, visit);
  }

  // Whether it has the grain that its fans need.
  bool Serves(const FoldTurn& turn) const {
    const bool is_divided = costs.has_blocked_ground() && TouchesBlockedGround(turn);
    return turn.grain == (is_divided ? kByPolygon : kByFan);
  }
  bool TouchesBlockedGround(const FoldTurn& turn) const;

  // Of passing from this end to the other. Infinity if that cannot be done.
  double CostFrom(EndId end) const {
    if (!passages.IsLink(end)) return Serves(passages.FoldTurnOf(end)) ? 0 : kInfinity;
    const Link& link = passages.LinkOf(end);
    const bool is_open = costs[link.terrain] < kInfinity && (end % 2 == 0 || link.two_way);
    return is_open ? link.cost * costs[link.terrain] : kInfinity;
  }

  Position PositionOf(FaceId face, Vec2 at) const {
    return {at, polygons().HeightAt(faces[face].polygon, at)};
  }
  Position PositionOf(const Spot& spot) const { return PositionOf(spot.faces[0], spot.at); }

  const Surface& surface;
  const Passages& passages;
  const TerrainCosts& costs;
  InterruptibleWork& work;
  const Faces& faces = surface.faces();
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SEARCH_VIEW_H_
