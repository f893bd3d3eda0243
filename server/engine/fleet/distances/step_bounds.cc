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

  // Each flood would touch every row, so rows are filled from several at once.
  constexpr size_t kLanesAtOnce = 16;
  Table<Row> rows(products.size());
  std::array<Table<int16_t>, kLanesAtOnce> columns;
  Table<Place> queue(rows.size() + 1);
  for (size_t lane = 0; lane < kLanes && !graph_.work().interrupted(); ++lane) {
    const bool outward = two_way || lane % 2 == 0;
    Table<int16_t>& steps = columns[lane % kLanesAtOnce];
    steps.assign(rows.size(), kFar);
    const Tick farthest = Flood(landmark, outward ? Way::kForward : Way::kBackward, queue, steps);
    const float scale = 2.0F / static_cast<float>(farthest);
    for (size_t place = 0; place < rows.size(); ++place) {
      if (outward) {
        products[place] *= steps[place] == kFar ? 0 : scale * steps[place];
      } else {
        steps[place] = kFar - steps[place];
      }
    }
    if (two_way || !outward) landmark = std::ranges::max_element(products) - products.begin();
    if ((lane + 1) % kLanesAtOnce != 0) continue;
    const size_t first = lane + 1 - kLanesAtOnce;
    for (size_t place = 0; place < rows.size() && graph_.work().Spend(); ++place) {
      for (size_t i = 0; i < kLanesAtOnce; ++i) rows[place].lanes[first + i] = columns[i][place];
    }
  }
  rows_ = std::move(rows);
  two_way_ = two_way;
}

bool StepBounds::FavoursTurningRound(Place from, Place to) const {
  if (!two_way_ || !Covers(from) || !Covers(to)) return false;
  const Climb climb = ClimbOf(from, to);
  return climb.up >= climb.down;
}

// A Z-order curve, with the first lanes of both ends for coordinates.
uint64_t StepBounds::KeyOfTrip(Place from, Place to) const {
  if (!Covers(from) || !Covers(to)) return 0;
  if (FavoursTurningRound(from, to)) std::swap(from, to);
  uint64_t key = 0;
  for (int bit = 12; bit > 4; --bit) {
    for (const Place end : {from, to}) {
      for (size_t lane = 0; lane < 4; ++lane) key = 2 * key + (rows_[end].lanes[lane] >> bit & 1);
    }
  }
  return key;
}

Tick StepBounds::Flood(Place from, Way way, std::span<Place> queue, std::span<int16_t> steps) {
  steps[from] = 0;
  queue[0] = from;
  int16_t level = 0;
  for (size_t begin = 0, end = 1; begin < end && graph_.work().Spend(); ++begin) {
    if (begin + 16 < end) {
      graph_.Prefetch(queue[begin + 16]);
      graph_.PrefetchSteps(queue[begin + 8]);
    }
    level = std::min(steps[queue[begin]] + 1, kFar - 1);
    for (const Place next : graph_.Steps(queue[begin], way)) {
      if (next >= steps.size()) continue;
      queue[end] = next;
      end += steps[next] == kFar;
      steps[next] = std::min(steps[next], level);
    }
  }
  return level + 1;
}

}  // namespace pathfinder::fleet
