// The places where a cheapest route can turn.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_INDEX_CORNERS_H_
#define PATHFINDER_SERVER_ENGINE_MESH_INDEX_CORNERS_H_

#include <cstdint>
#include <vector>

#include "server/engine/mesh/search/view.h"

namespace pathfinder::mesh {

// A corner, and on which hand its wall is for one who passes it: twice its index, and one more for
// the right.
using Pass = uint32_t;

// Immutable.
class Corners {
 public:
  struct Corner {
    // A route may leave it in any direction, and each of its passes is the even one.
    bool is_free() const { return wall_in == at; }

    Vec2 at;
    Vec2 wall_in;   // The far end of the wall that ends here.
    Vec2 wall_out;  // And of the one that starts here.
    FaceId face;
    EndId end = kNone;  // If it is the end of a passage, and no corner of a wall.
  };

  // Where the corners are among the faces, which only a build needs to know.
  struct Places {
    struct Ends {
      uint32_t at_start = kNone;
      uint32_t at_end = kNone;
    };

    std::vector<Ends> by_side;
    SparseLists ends_by_face;  // Those of passages.
  };

  Corners(const View& view, Places& places);

  uint32_t count() const { return corners_.size(); }
  const Corner& operator[](uint32_t corner) const { return corners_[corner]; }
  // The corner that a passage leads to from this one, or kNone.
  uint32_t Across(uint32_t corner) const {
    return corners_[corner].end == kNone ? kNone : at_end_[corners_[corner].end ^ 1];
  }
  Spot SpotOf(const View& view, uint32_t corner) const;

  size_t bytes() const { return BytesOf(corners_, at_end_); }

 private:
  void AddIfCorner(const View& view, SideId wall_out, Places& places);

  std::vector<Corner> corners_;
  std::vector<uint32_t> at_end_;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_INDEX_CORNERS_H_
