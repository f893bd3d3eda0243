// Which of many spots one sees, by a single sweep.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SEARCH_LOOKOUTS_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SEARCH_LOOKOUTS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "server/engine/mesh/search/cones.h"
#include "server/engine/mesh/search/fold_cones.h"
#include "server/engine/mesh/search/view.h"

namespace pathfinder::mesh {

// It borrows its arguments. Not thread-safe.
class Lookouts {
 public:
  Lookouts(const View& view, std::span<const Spot> spots);

  // Their indexes, with repeats. It may leave out one whose line of sight touches a corner. Unset
  // if a walk to each is needed: where that is quicker, or sight runs along a fold.
  std::optional<std::span<const uint32_t>> SeenFrom(const Spot& from);

  // For cones.h.
  void Meet(SideId side, Vec2 start, Vec2 end, const Wedge& wedge, bool sees_start, bool sees_end);
  void Graze(SideId side, bool /*toward_end*/) { grazed_a_fold_ |= view_.faces[side].is_fold; }

 private:
  void Enter(FaceId face, const Wedge& wedge);

  const View& view_;
  const std::span<const Spot> spots_;
  SparseLists by_face_;
  Vec2 root_;
  bool grazed_a_fold_ = false;
  std::vector<Cone> waiting_;
  FoldCones fold_cones_;
  std::vector<uint32_t> seen_;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SEARCH_LOOKOUTS_H_
