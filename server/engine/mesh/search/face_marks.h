// A number for each of some faces or sides, kept in the worker's scratch.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SEARCH_FACE_MARKS_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SEARCH_FACE_MARKS_H_

#include <cstdint>

#include "server/engine/core/search/scratch.h"
#include "server/engine/mesh/search/view.h"

namespace pathfinder::mesh {

// Making one forgets the last that was made with the same scratch.
class FaceMarks {
 public:
  // It has room for `extra` IDs after those of the sides.
  explicit FaceMarks(const View& view, uint32_t extra = 0) : states_(view.work.scratch().states) {
    states_.Reset(view.faces.id_limit() + extra);
  }

  // kNone if it has none.
  uint32_t operator[](SideId id) const {
    return states_[id].stamp == states_.open_stamp() ? states_[id].parent : kNone;
  }

  void Set(SideId id, uint32_t mark) {
    states_.Touch(id);
    states_.data()[id] = {0, mark, states_.open_stamp()};
  }

 private:
  NodeStates& states_;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SEARCH_FACE_MARKS_H_
