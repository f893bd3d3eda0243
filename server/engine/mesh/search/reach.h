// What can be reached at all. These follow neighbours and links, and work out no costs.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SEARCH_REACH_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SEARCH_REACH_H_

#include <span>
#include <vector>

#include "server/engine/mesh/search/face_marks.h"

namespace pathfinder::mesh {

bool CanReach(const View& view, const Spot& start, std::span<const Spot> goals);

// All the faces that a spot leads to.
class ReachedFaces {
 public:
  ReachedFaces(const View& view, const Spot& start);

  // In an order that depends on the map's content alone.
  const std::vector<FaceId>& list() const { return list_; }
  // Whether a face is one of them. The next search or walk spoils this.
  bool operator()(FaceId face) const { return marks_[face] != kNone; }

 private:
  FaceMarks marks_;
  std::vector<FaceId> list_;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SEARCH_REACH_H_
