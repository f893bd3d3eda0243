#include "server/engine/mesh/index/corner_graph.h"

#include <algorithm>

#include "server/engine/core/search/scratch.h"

namespace pathfinder::mesh {

std::optional<CornerGraph> CornerGraph::Create(const View& view, const Corners& corners,
                                               size_t max_lines) {
  CornerGraph graph(view, corners);
  Sweep sweep;
  const Lookouts none({});
  double length = 0;
  for (uint32_t index = 0; index < corners.count(); ++index) {
    const Corners::Corner& corner = corners[index];
    sweep.Run(view, corners, corners.SpotOf(view, index), none);
    std::ranges::sort(sweep.passes);
    sweep.passes.erase(std::unique(sweep.passes.begin(), sweep.passes.end()), sweep.passes.end());
    for (const int hand : {1, -1}) {
      for (const Pass pass : sweep.passes) {
        const Vec2 to = corners[pass / 2].at;
        const bool leaves_so = corner.is_free()
                                   ? hand == 1
                                   : hand * Orient(corner.at, to, corner.wall_in) >= 0 &&
                                         hand * Orient(corner.at, to, corner.wall_out) >= 0;
        if (!leaves_so || pass / 2 == index) continue;
        graph.lines_.push_back(pass);
        length += Distance(corner.at, to);
      }
      graph.first_line_.push_back(graph.lines_.size());
    }
    if (graph.lines_.size() > max_lines || !view.work.Spend()) return std::nullopt;
  }
  graph.typical_length_ = length / (1 + graph.lines_.size()) + view.tolerance();
  graph.arrivals_.assign(corners.count(), {0, kNone, false, kInfinity});
  return graph;
}

void CornerGraph::Explore(uint32_t source, bool backward,
                          absl::FunctionRef<bool(const Arrival&)> visit) {
  OpenList& open = view_.work.scratch().open_list;
  open.Reset(0, typical_length_ / 32, OpenList::Order::kExact);
  const auto reach = [&](const Arrival& arrival) {
    Arrival& best = arrivals_[arrival.pass / 2];
    if (arrival.cost >= best.cost) return;
    if (best.cost == kInfinity) reached_.push_back(arrival.pass / 2);
    best = arrival;
    open.Push(arrival.cost, 0, arrival.pass / 2);
  };
  reach({2 * source, kNone, false, 0});
  while (!open.empty() && view_.work.Spend(4)) {
    const auto [cost, index] = open.Pop();
    const Arrival here = arrivals_[index];
    if (cost > here.cost || !visit(here)) continue;
    const Corners::Corner& corner = corners_[index];
    const bool goes_anywhere = index == source || corner.is_free();
    const Vec2 before = goes_anywhere ? corner.at : corners_[here.from].at;
    const int hand = here.pass % 2 == 0 ? 1 : -1;
    const uint32_t last = first_line_[here.pass + (index == source ? 2 : 1)];
    for (uint32_t line = first_line_[here.pass]; line < last; ++line) {
      const Vec2 to = corners_[lines_[line] / 2].at;
      if (hand * Orient(before, corner.at, to) >= 0)
        reach({lines_[line], index, false, cost + Distance(corner.at, to)});
    }
    if (corner.end != kNone && corners_.AtEnd(corner.end ^ 1) != kNone) {
      reach({2 * corners_.AtEnd(corner.end ^ 1), index, true,
             cost + view_.CostFrom(backward ? corner.end ^ 1 : corner.end) / view_.costs.least()});
    }
  }
  for (const uint32_t index : reached_) arrivals_[index].cost = kInfinity;
  reached_.clear();
}

}  // namespace pathfinder::mesh
