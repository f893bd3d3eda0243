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
#include "server/engine/mesh/search/view.h"

namespace pathfinder::mesh {

class EdgeBounds {
 public:
  // Forgets what `states` held.
  EdgeBounds(NodeStates& states, const View& view) : states_(states), faces_(view.faces) {
    states_.Reset(faces_.id_limit());
  }

  // A cone comes from `root`, which costs `cost`, over ground that costs `rate`. It crosses between
  // `shares` of the way from the end of `entry` to its start. One that has passed a fold may
  // not bound others: the cheaper route that it stands for might have to turn midway along that.
  bool Admit(SideId entry, Vec2 root, double cost, double rate, std::pair<double, double> shares,
             bool may_bound) {
    const SideId twin = faces_[entry].twin;
    const Vec2 start = faces_[twin].at;
    const Vec2 along = faces_[entry].at - start;
    const double squared = Dot(along, along);
    const double foot = Dot(root - start, along) / squared;
    const double off = Cross(along, root - start) / squared;
    const double whole = rate * std::sqrt(squared);
    const auto cost_at = [&](double share) {
      return cost + whole * std::sqrt((share - foot) * (share - foot) + off * off);
    };

    // Cost along an edge is convex, so the line between its values at the two ends bounds it.
    const SideId slot = std::min(entry, twin);
    const size_t first = slot == twin ? 0 : 1;
    const bool is_known = states_[slot].stamp == states_.open_stamp();
    auto ends = std::bit_cast<std::array<float, 2>>(states_[slot].cost);
    if (is_known) {
      const double rise = double{ends[1 - first]} - ends[first];
      const double nearest_to_line =
          foot + std::abs(off) * rise / std::sqrt(std::max(whole * whole - rise * rise, 1e-200));
      const double share = std::clamp(nearest_to_line, shares.first, shares.second);
      if (cost_at(share) > ends[first] + share * rise) return false;
    }
    if (!may_bound) return true;
    const double at_start = kRoundedUp * (cost_at(shares.first) + whole * shares.first);
    const double at_end = kRoundedUp * (cost_at(shares.second) + whole * (1 - shares.second));
    if (is_known && at_start + at_end >= double{ends[0]} + ends[1]) return true;
    ends[first] = static_cast<float>(at_start);
    ends[1 - first] = static_cast<float>(at_end);
    states_.Touch(slot);
    states_.data()[slot] = {std::bit_cast<double>(ends), 0, states_.open_stamp()};
    return true;
  }

 private:
  static constexpr double kRoundedUp = 1 + 0x1p-20;

  NodeStates& states_;
  const Faces& faces_;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SEARCH_EDGE_BOUNDS_H_
