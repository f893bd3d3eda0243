// A lower bound on the cost from a point to the nearest goal.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SEARCH_AIM_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SEARCH_AIM_H_

#include <algorithm>
#include <span>

#include "server/engine/mesh/search/view.h"

namespace pathfinder::mesh {

// It depends on the distance to one centre alone, and grows no faster than a walk's cost does.
class Aim {
 public:
  Aim() = default;  // Always 0.
  Aim(const View& view, std::span<const Spot> goals);

  Vec2 centre() const { return centre_; }
  bool is_plain() const { return radius_ == 0 && scale_ == 1; }

  // The least length of walking that is left, at this distance from the centre.
  double LengthLeft(double distance) const {
    const double direct = std::max(0.0, distance - radius_);
    return std::max({scale_ * direct, direct - saving_, std::min(direct, after_shortcut_)});
  }

 private:
  Vec2 centre_;
  double radius_ = kInfinity;  // Every goal is within it.
  // A shortcut is a link that costs less than the cheapest walk between its ends could.
  double scale_ = 1;                   // The least share of that walk's cost.
  double saving_ = 0;                  // What all shortcuts together save.
  double after_shortcut_ = kInfinity;  // The least from the start of a last shortcut to a goal.
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SEARCH_AIM_H_
