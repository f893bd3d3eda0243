// Lowers a grid's landmark distances after edits that open or cheapen steps.

#include <algorithm>
#include <array>
#include <vector>

#include "server/engine/cells/index/cell_landmarks.h"
#include "server/engine/cells/index/two_way_steps.h"
#include "server/engine/cells/spaces/neighbours.h"

namespace pathfinder {

// A lane at a time, spreads each fall in distance for as far as it lowers others.
class CellLandmarks::Repair {
 public:
  Repair(CellLandmarks& landmarks, GridView& view)
      : landmarks_(landmarks),
        view_(view),
        forward_(view, {0, 0}, Way::kForward, Neighbours::Moves::kAll),
        backward_(view, {0, 0}, Way::kBackward, Neighbours::Moves::kAll),
        directed_(landmarks.directed()),
        reprices_(!directed_ && !view.weights().uniform() && view.grid().links().empty()),
        unit_(landmarks.unit()) {
    landmarks.repriced_ |= reprices_;
  }

  // Notes the lanes in which a step from `cell`, or over a link to it, lowers a distance.
  void Inspect(Cell cell) {
    InspectStepsFrom(NodeAt(cell));
    const Links& links = view_.grid().links();
    if (!links.MayTouch(NodeAt(cell))) return;
    for (const Way way : {Way::kForward, Way::kBackward}) {
      for (const Links::Arc& arc : links.At(NodeAt(cell), way)) InspectStepsFrom(arc.there);
    }
  }

  void Spread(int lane) {
    if (seeds_[lane].empty()) return;
    const Way way = Landmarks::WayOf(lane, directed_);
    OpenList& queue = view_.work().scratch().open_list;
    queue.Reset(0, std::max(view_.cheapest().straight / unit_, 1.0), OpenList::Order::kByBucket);
    for (const Node seed : seeds_[lane]) queue.Push(DistanceAt(seed, lane, way), 0, seed);
    while (!queue.empty() && view_.work().Spend()) {
      const OpenList::Entry entry = queue.Pop();
      const int32_t here = DistanceAt(entry.node, lane, way);
      if (here < entry.estimate) continue;
      ForEachStep(entry.node, way, [&](Node next, int32_t units) {
        if (here + units >= DistanceAt(next, lane, way)) return;
        RowToWrite(CellOf(next)).lanes[lane] = Landmarks::Oriented(here + units, way);
        queue.Push(here + units, 0, next);
      });
    }
  }

 private:
  void InspectStepsFrom(Node node) {
    if (!view_.IsOpen(CellOf(node)) || !view_.work().Spend()) return;
    const Row& here = landmarks_.At(CellOf(node));
    for (const Way way : {Way::kForward, Way::kBackward}) {
      if (way == Way::kBackward && !directed_) return;
      Row excess = {};
      ForEachStep(node, way, [&](Node next, int32_t units) {
        const Row& there = landmarks_.At(CellOf(next));
        for (int lane = 0; lane < Landmarks::kLanes; ++lane) {
          const int32_t rise = there.lanes[lane] - here.lanes[lane];
          excess.lanes[lane] =
              std::max(excess.lanes[lane], (way == Way::kForward ? rise : -rise) - units);
        }
      });
      for (int lane = 0; lane < Landmarks::kLanes; ++lane) {
        if (excess.lanes[lane] > 0 && Landmarks::WayOf(lane, directed_) == way)
          seeds_[lane].push_back(node);
      }
    }
  }

  // With each step's cost in the landmarks' unit, rounded down.
  template <typename Relax>
  void ForEachStep(Node node, Way way, Relax relax) {
    const auto relax_in_units = [&](Node next, double cost) {
      if (reprices_) cost = TwoWaySteps::CostBetween(view_, CellOf(node), CellOf(next));
      relax(next, static_cast<int32_t>(std::min<double>(cost / unit_, Landmarks::kFarthest)));
    };
    // A lane that bounds both ways must allow for a step that is cheaper, or open, only one way.
    const bool both_ways =
        !directed_ && !(view_.grid().links().empty() && view_.grid().is_two_way());
    for (const Way each : {Way::kForward, Way::kBackward}) {
      if (each != way && !both_ways) continue;
      (each == Way::kForward ? forward_ : backward_)
          .ForEachSuccessor(node, kNoNode, relax_in_units);
    }
  }

  int32_t DistanceAt(Node node, int lane, Way way) const {
    return Landmarks::Oriented(landmarks_.At(CellOf(node)).lanes[lane], way);
  }

  Row& RowToWrite(Cell cell) {
    const size_t page = landmarks_.PageOf(cell);
    return landmarks_.edited_.Own(page, landmarks_.OriginalPage(page))[OffsetOf(cell)];
  }

  CellLandmarks& landmarks_;
  GridView& view_;
  Neighbours forward_;
  Neighbours backward_;
  const bool directed_;
  const bool reprices_;
  const double unit_;
  std::array<std::vector<Node>, Landmarks::kLanes> seeds_;
};

CellLandmarks CellLandmarks::Mended(GridView& view, std::span<const Box> positions) const {
  CellLandmarks mended = *this;
  Repair repair(mended, view);
  for (const Box& changed : positions) {
    // An opened cell also lets diagonal steps pass beside it.
    const Box box = changed.Grown(1).Intersect(view.grid().bounds());
    for (Cell cell{0, box.top}; cell.y < box.bottom && view.work().Spend(); ++cell.y) {
      for (cell.x = box.left; cell.x < box.right; ++cell.x) repair.Inspect(cell);
    }
  }
  for (int lane = 0; lane < Landmarks::kLanes; ++lane) repair.Spread(lane);
  return mended;
}

}  // namespace pathfinder
