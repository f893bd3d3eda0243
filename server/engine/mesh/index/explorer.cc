#include "server/engine/mesh/index/explorer.h"

#include <utility>

#include "server/engine/core/search/scratch.h"

namespace pathfinder::mesh {

Explorer::Explorer(const View& view, const Corners& corners, const CornerGraph& graph)
    : view_(view),
      corners_(corners),
      graph_(graph),
      lengths_(size_t{2} * corners.count()),
      arrivals_(corners.count()),
      costs_(corners.count(), kInfinity) {
  for (Pass pass = 0; pass < lengths_.size(); ++pass) {
    lengths_[pass].reserve(graph.LinesFrom(pass).size());
    for (const Pass next : graph.LinesFrom(pass))
      lengths_[pass].push_back(Distance(corners[pass / 2].at, corners[next / 2].at));
  }
}

bool Explorer::StaysTaut(const Arrival& here, Pass leaving, Pass next) const {
  const Corners::Corner& corner = corners_[here.pass / 2];
  // A route that doubles back at a fold may be slack at a corner, and yet the cheapest.
  if (!here.is_taut || here.from == kNone || corner.is_free() || view_.passages.has_pivots())
    return here.is_taut;
  return leaving == here.pass &&
         IsTaut(leaving, corner.at - corners_[here.from].at, corners_[next / 2].at - corner.at);
}

void Explorer::Explore(uint32_t source, bool backward,
                       absl::FunctionRef<bool(const Arrival&)> visit) {
  OpenList& open = view_.work.scratch().open_list;
  open.Reset(0, graph_.typical_length() / 32, OpenList::Order::kExact);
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
    for (const Pass leaving : {2 * corner, 2 * corner + 1}) {
      const double* length = lengths_[leaving].data();
      for (const Pass pass : graph_.LinesFrom(leaving)) {
        if (const double next = cost + *length++; next < costs_[pass / 2])
          reach({next, pass, corner, false, StaysTaut(here, leaving, pass)});
      }
    }
    if (const uint32_t far = corners_.Across(corner); far != kNone) {
      const EndId end = corners_[backward ? far : corner].end;
      const double next = cost + view_.CostFrom(end) / view_.costs.least();
      if (next < costs_[far]) reach({next, 2 * far, corner, true, here.is_taut});
    }
  }
  for (const uint32_t corner : reached_) costs_[corner] = kInfinity;
  reached_.clear();
}

}  // namespace pathfinder::mesh
