// A MeshIndex's answers where it has no labels.

#include <algorithm>

#include "server/engine/core/search/scratch.h"
#include "server/engine/mesh/index/mesh_index.h"

namespace pathfinder::mesh {
namespace {

struct GraphMemory : Scratch::Part {
  size_t bytes() const override { return BytesOf(leads) + to_goal.bytes(); }

  std::vector<Lead> leads;
  NodeStates to_goal;  // By corner.
};

// A* over passes.
class GraphSearch {
 public:
  GraphSearch(const View& view, const Corners& corners, const Sightings& sightings,
              const CornerGraph& graph, double least_cost_per_length, const Spot& start,
              const Spot& goal)
      : view_(view),
        corners_(corners),
        sightings_(sightings),
        graph_(graph),
        scale_(least_cost_per_length),
        start_(start.at),
        goal_(goal.at),
        memory_(view.work.scratch().Own<GraphMemory>()),
        states_(view.work.scratch().states),
        open_(view.work.scratch().open_list) {
    NodeStates& to_goal = memory_.to_goal;
    to_goal.Reset(corners.count());
    sightings.LeadsFrom(goal, memory_.leads);
    for (const auto [pass, length] : memory_.leads) {
      to_goal.Touch(pass / 2);
      to_goal.data()[pass / 2] = {length, kNone, to_goal.open_stamp()};
    }
    sightings.LeadsFrom(start, memory_.leads);
  }

  // Whether some route is shorter than `limit`.
  bool Run(double limit) {
    limit_ = limit;
    const double direct = Distance(start_, goal_);
    states_.Reset(size_t{2} * corners_.count());
    open_.Reset(scale_ * direct, direct / 4096 + view_.tolerance(), OpenList::Order::kExact);
    for (const auto [pass, length] : memory_.leads) {
      if (length + LeftFrom(pass) < limit_) Reach(pass, length, kNone);
    }
    while (!open_.empty()) {
      const auto [estimate, pass] = open_.Pop();
      if (estimate >= limit_ || !view_.work.Spend(1 + graph_.LinesFrom(pass).size() / 8)) break;
      if (states_[pass].stamp == states_.open_stamp()) Expand(pass);
    }
    return last_ != kNone;
  }

  void AppendCorners(std::vector<Waypoint>& way) const {
    const size_t first = way.size();
    for (Pass pass = last_; pass != kNone;) {
      const uint32_t parent = states_[pass].parent;
      const Corners::Corner& corner = corners_[pass / 2];
      const bool by_passage = parent != kNone && (parent & kByPassage) != 0;
      way.push_back({corner.at, corner.face, by_passage ? corner.end ^ 1 : kNone});
      pass = by_passage ? parent ^ kByPassage : parent;
    }
    std::reverse(way.begin() + first, way.end());
  }

 private:
  static constexpr uint32_t kByPassage = uint32_t{1} << 31;  // On a parent.

  double LeftFrom(Pass pass) const { return scale_ * Distance(sightings_.At(pass), goal_); }

  void Expand(Pass pass) {
    view_.work.CountExpansion();
    const auto [cost, parent, stamp] = states_[pass];
    ++states_.data()[pass].stamp;
    const Corners::Corner& corner = corners_[pass / 2];
    const Vec2 at = corner.at;
    // With no direction to come in by, every turn is taut.
    const Vec2 in =
        corner.is_free() ? Vec2() : at - (parent == kNone ? start_ : sightings_.At(parent));
    for (const Pass next : graph_.LinesFrom(pass)) {
      const Vec2 out = sightings_.At(next) - at;
      const double further = cost + Length(out);
      if (further + LeftFrom(next) < limit_ && IsTaut(pass, in, out)) Reach(next, further, pass);
    }
    if (const uint32_t far = corners_.Across(pass / 2); far != kNone) {
      const double further = cost + view_.CostFrom(corner.end) / view_.costs.least();
      if (further < limit_) Reach(2 * far, further, pass | kByPassage);
    }
  }

  void Reach(Pass pass, double cost, uint32_t parent) {
    if (states_.WasReached(pass) && states_[pass].cost <= cost * (1 + 1e-13)) return;
    states_.Touch(pass);
    states_.data()[pass] = {cost, parent, states_.open_stamp()};
    const double left = LeftFrom(pass);
    open_.Push(cost + left, left, pass);
    const NodeStates& to_goal = memory_.to_goal;
    if (to_goal.WasReached(pass / 2) && cost + to_goal[pass / 2].cost < limit_) {
      limit_ = cost + to_goal[pass / 2].cost;
      last_ = pass;
    }
  }

  const View& view_;
  const Corners& corners_;
  const Sightings& sightings_;
  const CornerGraph& graph_;
  const double scale_;
  const Vec2 start_;
  const Vec2 goal_;
  GraphMemory& memory_;
  NodeStates& states_;
  OpenList& open_;
  double limit_ = kInfinity;
  Pass last_ = kNone;
};

}  // namespace

void MeshIndex::SearchGraph(const View& view, const Spot& start, const Spot& goal, double limit,
                            std::vector<Waypoint>& way) const {
  GraphSearch search(view, *corners_, *sightings_, *graph_, least_cost_per_length_, start, goal);
  // On open ground most routes are nearly straight, and so a low limit keeps most lines unqueued.
  const double nearly_straight = std::min(limit, 1.015 * Distance(start.at, goal.at));
  if (search.Run(nearly_straight) || search.Run(limit)) search.AppendCorners(way);
}

}  // namespace pathfinder::mesh
