// What a corner sees, of all that a cheapest route could go on to from it.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_INDEX_SWEEP_H_
#define PATHFINDER_SERVER_ENGINE_MESH_INDEX_SWEEP_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "server/engine/mesh/index/corners.h"
#include "server/engine/mesh/search/cones.h"
#include "server/engine/mesh/search/face_marks.h"
#include "server/engine/mesh/search/fold_cones.h"

namespace pathfinder::mesh {

struct Outlook {
  struct Part {
    FaceId face;
    Wedge wedge;
  };

  // Each corner that a straight line touches without entering its wall. Sorted.
  std::vector<Pass> passes;
  std::vector<Part> parts;
};

// For one build. Not thread-safe.
class Sweep {
 public:
  Sweep(const View& view, const Corners& corners, const Corners::Places& places)
      : view_(view), corners_(corners), places_(places) {}

  Outlook From(uint32_t corner);

  // For cones.h.
  void Meet(SideId side, Vec2 start, Vec2 end, const Wedge& wedge, bool sees_start, bool sees_end);
  void Graze(SideId side, bool toward_end);

 private:
  // It passes into none of the sides that are `shut`.
  Outlook Run(uint32_t corner, std::span<const SideId> shut = {});
  void ForEachRival(uint32_t corner, absl::FunctionRef<void(const Outlook&)> visit);
  void Enter(FaceId face, const Wedge& wedge, FaceMarks& last_parts);
  void See(uint32_t corner, bool on_the_right);
  // Sorts the parts by face, and joins those that touch.
  void Tidy();

  const View& view_;
  const Corners& corners_;
  const Corners::Places& places_;
  Vec2 root_;
  std::span<const SideId> shut_;
  std::vector<Cone> waiting_;
  FoldCones fold_cones_;
  Outlook seen_;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_INDEX_SWEEP_H_
