// For each edge that a search has crossed, a cost at which all of it can be reached. A cone that is
// dearer than that wherever it crosses leads to no cheapest route. Most cones end so.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SEARCH_EDGE_BOUNDS_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SEARCH_EDGE_BOUNDS_H_

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "server/engine/core/search/scratch.h"
#include "server/engine/mesh/search/cones.h"
#include "server/engine/mesh/search/view.h"

namespace pathfinder::mesh {

// A bit for each way along each axis in which a direction leads.
using Headings = uint32_t;

inline Headings HeadingsOf(Vec2 way) {
  return (way.x > 0 ? 1 : 0) | (way.x < 0 ? 2 : 0) | (way.y > 0 ? 4 : 0) | (way.y < 0 ? 8 : 0);
}

class EdgeBounds {
 public:
  // Where a cone comes from.
  struct Source {
    Vec2 root;
    double cost;     // Of getting to the root.
    double rate;     // The cost of the ground.
    Headings folds;  // Those in which it has passed folds, square to each.
  };

  // Forgets what `states` held.
  EdgeBounds(NodeStates& states, const View& view) : states_(states), faces_(view.faces) {
    states_.Reset(faces_.id_limit());
  }

  // The cone comes out of the side `from`, between `shares` of the way along that.
  bool Admit(const Source& source, SideId from, const Cone& cone,
             std::pair<double, double> shares) {
    const auto [root, cost, rate, folds] = source;
    const Vec2 start = faces_[from].at;
    const Vec2 along = faces_[cone.entry].at - start;
    const double squared = Dot(along, along);
    const double foot = Dot(root - start, along) / squared;
    const double off = Cross(along, root - start) / squared;
    const double whole = rate * std::sqrt(squared);
    const auto cost_at = [&](double share) {
      return cost + whole * std::sqrt((share - foot) * (share - foot) + off * off);
    };

    // Cost along an edge is convex, so the line between its values at the two ends bounds it.
    const bool at_fold = faces_[from].is_fold || faces_[cone.entry].is_fold;
    const SideId slot = at_fold ? cone.entry : std::min(cone.entry, from);
    const size_t first = slot == from ? 0 : 1;
    const bool is_known = states_[slot].stamp == states_.open_stamp();
    auto ends = std::bit_cast<std::array<float, 2>>(states_[slot].cost);
    if (is_known && !MayTurnBack(root, cone.wedge, states_[slot].parent)) {
      const double rise = double{ends[1 - first]} - ends[first];
      const double nearest_to_line =
          foot + std::abs(off) * rise / std::sqrt(std::max(whole * whole - rise * rise, 1e-200));
      const double share = std::clamp(nearest_to_line, shares.first, shares.second);
      if (cost_at(share) > ends[first] + share * rise) return false;
    }
    const double at_start = kRoundedUp * (cost_at(shares.first) + whole * shares.first);
    const double at_end = kRoundedUp * (cost_at(shares.second) + whole * (1 - shares.second));
    if (is_known && at_start + at_end >= double{ends[0]} + ends[1]) return true;
    ends[first] = static_cast<float>(at_start);
    ends[1 - first] = static_cast<float>(at_end);
    states_.Touch(slot);
    states_.data()[slot] = {std::bit_cast<double>(ends), folds, states_.open_stamp()};
    return true;
  }

 private:
  static constexpr double kRoundedUp = 1 + 0x1p-20;

  // A route that went out through a fold and came back through it could not be pulled tight, since
  // it turns only at vertices. So a bound does not hold for a cone that may undo one of its folds.
  static bool MayTurnBack(Vec2 root, const Wedge& wedge, Headings folds) {
    return folds != 0 &&
           (folds & (HeadingsOf(root - wedge.right) | HeadingsOf(root - wedge.left))) != 0;
  }

  NodeStates& states_;
  const Faces& faces_;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SEARCH_EDGE_BOUNDS_H_
