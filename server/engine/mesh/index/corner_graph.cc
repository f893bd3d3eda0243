#include "server/engine/mesh/index/corner_graph.h"

#include <algorithm>
#include <utility>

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
        length += graph.lengths_.emplace_back(Distance(corner.at, to));
      }
      graph.first_line_.push_back(graph.lines_.size());
    }
    if (graph.lines_.size() > max_lines || !view.work.Spend()) return std::nullopt;
  }
  graph.typical_length_ = length / (1 + graph.lines_.size()) + view.tolerance();
  graph.arrivals_.resize(corners.count());
  graph.costs_.assign(corners.count(), kInfinity);
  return graph;
}

bool CornerGraph::IsTaut(const Arrival& here, uint32_t line) const {
  // Of two routes that tie but for rounding, the one that is found may be a trace slack.
  constexpr double kSlack = 1e-3;
  const Corners::Corner& corner = corners_[here.pass / 2];
  if (!here.is_taut || here.from == kNone || corner.is_free()) return here.is_taut;
  if (line < first_line_[here.pass] || line >= first_line_[here.pass + 1]) return false;
  const Vec2 in = corner.at - corners_[here.from].at;
  const Vec2 out = corners_[lines_[line] / 2].at - corner.at;
  return (here.pass % 2 == 0 ? 1 : -1) * Cross(in, out) >= -kSlack * std::abs(Dot(in, out));
}

void CornerGraph::Explore(uint32_t source, bool backward,
                          absl::FunctionRef<bool(const Arrival&)> visit) {
  OpenList& open = view_.work.scratch().open_list;
  open.Reset(0, typical_length_ / 32, OpenList::Order::kExact);
  const auto reach = [&](const Arrival& arrival) {
    const uint32_t corner = arrival.pass / 2;
    if (std::exchange(costs_[corner], arrival.cost) == kInfinity) reached_.push_back(corner);
    arrivals_[corner] = arrival;
    open.Push(arrival.cost, 0, corner);
  };
  reach({0, 2 * source});
  while (!open.empty() && view_.work.Spend(2)) {
    const auto [cost, corner] = open.Pop();
    if (cost > costs_[corner]) continue;
    const Arrival here = arrivals_[corner];
    if (!visit(here)) continue;
    for (uint32_t line = first_line_[2 * corner]; line < first_line_[2 * corner + 2]; ++line) {
      if (const double next = cost + lengths_[line]; next < costs_[lines_[line] / 2])
        reach({next, lines_[line], corner, false, IsTaut(here, line)});
    }
    const EndId end = corners_[corner].end;
    if (const uint32_t far = end == kNone ? kNone : corners_.AtEnd(end ^ 1); far != kNone) {
      const double next = cost + view_.CostFrom(backward ? end ^ 1 : end) / view_.costs.least();
      if (next < costs_[far]) reach({next, 2 * far, corner, true, here.is_taut});
    }
  }
  for (const uint32_t corner : reached_) costs_[corner] = kInfinity;
  reached_.clear();
}

}  // namespace pathfinder::mesh
