// The places where a cheapest route can turn, and which of them a point sees.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_INDEX_CORNERS_H_
#define PATHFINDER_SERVER_ENGINE_MESH_INDEX_CORNERS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "server/engine/mesh/search/cones.h"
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

  explicit Corners(const View& view);

  uint32_t count() const { return corners_.size(); }
  const Corner& operator[](uint32_t corner) const { return corners_[corner]; }
  uint32_t AtEnd(EndId end) const { return at_end_[end]; }  // kNone if that end is blocked.
  Spot SpotOf(const View& view, uint32_t corner) const;

  size_t bytes() const { return BytesOf(corners_, sides_, at_end_) + ends_by_face_.bytes(); }
  static constexpr size_t kBytesPerSide = 12;

 private:
  friend class Sweep;

  struct Beyond {
    SideId twin = kNone;  // Unless the side is a wall.
    uint32_t corner_at_start = kNone;
    uint32_t corner_at_end = kNone;
  };

  void AddIfCorner(const View& view, SideId wall_out);

  std::vector<Corner> corners_;
  std::vector<Beyond> sides_;
  std::vector<uint32_t> at_end_;
  SparseLists ends_by_face_;
};

// Points to look out for.
struct Lookouts {
  explicit Lookouts(std::span<const Spot> all);

  std::span<const Spot> spots;
  SparseLists by_face;
};

// Lists what one point sees. It keeps its memory from one point to the next.
class Sweep {
 public:
  // `passes` gets each corner that a straight line touches without entering its wall, and
  // `in_sight` the lookouts. Either may have repeats. The arguments are borrowed until the sweep is
  // done.
  void Run(const View& view, const Corners& corners, const Spot& from, const Lookouts& lookouts) {
    Start(view, corners, from, lookouts);
    Widen({}, kInfinity, /*one_will_do=*/false);
  }

  // The same by stages, since on open ground most of what is in sight is far out of the way. Each
  // stage covers at least all that a way to `aim` of length `bound` can pass. It returns the least
  // length of a way through what is left. With `one_will_do` it ends at the first lookout.
  void Start(const View& view, const Corners& corners, const Spot& from, const Lookouts& lookouts);
  double Widen(Vec2 aim, double bound, bool one_will_do);

  size_t bytes() const { return BytesOf(passes, in_sight, waiting_, put_off_); }

  std::vector<Pass> passes;
  std::vector<uint32_t> in_sight;

  // For cones.h.
  void Meet(SideId side, Vec2 start, Vec2 end, const Wedge& wedge, bool sees_start, bool sees_end);
  void Graze(SideId side, bool toward_end);

 private:
  void See(uint32_t corner, bool on_the_right);
  void Enter(FaceId face, const Wedge& wedge);

  const View* view_ = nullptr;
  const Lookouts* lookouts_ = nullptr;
  const Corners* corners_ = nullptr;
  Vec2 root_;
  std::vector<Cone> waiting_;
  std::vector<std::pair<double, Cone>> put_off_;  // With the least length of a way through each.
  size_t spread_ = 0;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_INDEX_CORNERS_H_
