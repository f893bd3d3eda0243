#include "server/engine/fleet/distances/step_bounds.h"

#include "server/engine/fleet/ground/breadth_first.h"

namespace pathfinder::fleet {

void StepBounds::PlaceLandmarks(Place near) {
  BreadthFirst flood(graph_);
  const auto everywhere = [](const BreadthFirst::Reached&) { return Verdict::kExpand; };
  flood.Run({&near, 1}, Way::kForward, everywhere);
  const bool two_way = graph_.is_two_way();
  // The next landmark has the greatest product of distances from the others, and so is on the rim.
  // Each can reach `near`, so none is down a one-way street.
  if (!two_way) flood.Run({&near, 1}, Way::kBackward, everywhere);
  Table<float> products(graph_.size());
  for (const BreadthFirst::Reached& reached : flood.reached()) products[reached.place] = 1;
  Place landmark = flood.reached().back().place;

  Row unreached;
  for (size_t lane = 0; lane < kLanes; ++lane)
    unreached.lanes[lane] = two_way || lane % 2 == 0 ? kFar : 0;
  Table<Row> rows(graph_.size(), unreached);
  Table<int16_t> steps;
  for (size_t lane = 0; lane < kLanes && !graph_.work().interrupted(); ++lane) {
    const bool outward = two_way || lane % 2 == 0;
    if (outward && lane > 0) landmark = std::ranges::max_element(products) - products.begin();
    steps.assign(rows.size(), kFar);
    flood.Run({&landmark, 1}, outward ? Way::kForward : Way::kBackward, [&](const auto& reached) {
      if (reached.place < steps.size()) steps[reached.place] = std::min<Tick>(reached.steps, kFar);
      return Verdict::kExpand;
    });
    const float scale = 2.0F / static_cast<float>(flood.reached().back().steps + 1);
    for (size_t place = 0; place < rows.size(); ++place) {
      if (place % 1024 == 0) graph_.work().Spend(256);
      rows[place].lanes[lane] = outward ? steps[place] : kFar - steps[place];
      if (outward) products[place] *= steps[place] == kFar ? 0 : scale * steps[place];
    }
  }
  rows_ = std::move(rows);
  two_way_ = two_way ? -1 : 0;
}

}  // namespace pathfinder::fleet
