#include "server/engine/mesh/search/line_of_sight.h"

#include <algorithm>

#include "server/engine/mesh/search/face_marks.h"

namespace pathfinder::mesh {

bool Sees(const View& view, const Spot& from, const Spot& to) {
  FaceMarks marks(view);  // At a vertex or a fold the line branches, and may come to a face twice.
  absl::InlinedVector<FaceId, 16> waiting(from.faces.begin(), from.faces.end());
  const auto enter = [&](SideId side) {
    const FaceId face = view.faces.FaceOf(side);
    if (marks[face] != kNone) return;
    marks.Set(face, 0);
    waiting.push_back(face);
  };
  while (!waiting.empty() && view.work.Spend()) {
    const FaceId face = waiting.back();
    waiting.pop_back();
    if (std::ranges::find(to.faces, face) != to.faces.end()) return true;
    const std::span<const Side> sides = view.faces.SidesOf(face);
    const Side* side = &sides.back();
    int start_hand = Orient(from.at, to.at, side->at);
    for (const Side& next : sides) {
      const int end_hand = Orient(from.at, to.at, next.at);
      // The line leaves by a side that runs from its right to its left, unless it ends before that.
      if (start_hand < end_hand && Orient(side->at, next.at, to.at) <= 0)
        view.ForEachBeyond(face + side->place, enter);
      side = &next;
      start_hand = end_hand;
    }
  }
  return false;
}

}  // namespace pathfinder::mesh
