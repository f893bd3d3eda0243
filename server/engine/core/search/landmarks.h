// Each place's distances from a few landmarks, which bound its distance to any other place.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_SEARCH_LANDMARKS_H_
#define PATHFINDER_SERVER_ENGINE_CORE_SEARCH_LANDMARKS_H_

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "absl/functional/function_ref.h"
#include "server/engine/core/search/a_star.h"
#include "server/engine/core/search/page_array.h"

namespace pathfinder {

// What the builder needs to know of a map. Its places are numbered from 0.
struct LandmarkGround {
  const std::vector<uint32_t>& region_of_place;
  std::vector<uint32_t> roots;  // A well-connected place in each region.
  bool directed = true;
  double exact_unit = 0;  // Divides the cost of every step; 0 if nothing is known to.

  // Writes the cost from or to the nearest seed for each place that has one, with every step's cost
  // rounded down to a multiple of `unit` unless that is 0.
  absl::FunctionRef<void(std::span<const uint32_t> seeds, Way way, double unit,
                         std::span<double> costs)>
      flood;

  // If not empty, added to every distance in each region. It changes no bound.
  std::span<const int32_t> handicaps{};
};

// Immutable.
class Landmarks {
 public:
  static constexpr int kLanes = 16;

  // Farther distances are stored as this, which keeps the bounds consistent.
  static constexpr int32_t kFarthest = (1 << 30) - (1 << 23) - 1;

  // One cache line. On a directed map, a lane of distances to a landmark counts down from
  // kFarthest, so that in every lane the goal's value less a place's is a lower bound.
  struct alignas(64) Row {
    std::array<int32_t, kLanes> lanes;
  };

  // Landmarks come in roughly opposite pairs. A pair with the same way serves both directions.
  static Way WayOf(int lane, bool directed) {
    return directed && lane % 4 >= 2 ? Way::kBackward : Way::kForward;
  }

  // Turns a distance into a lane's value, and back.
  static int32_t Oriented(int32_t units, Way way) {
    return way == Way::kForward ? units : kFarthest - units;
  }

  // Every region gets landmarks of its own, in the same lanes.
  Landmarks(const LandmarkGround& ground, InterruptibleWork& work);

  const Row& operator[](uint32_t place) const { return rows_[place]; }

  double unit() const { return unit_; }
  bool directed() const { return directed_; }
  size_t bytes() const { return rows_.bytes(); }

 private:
  PageArray<Row> rows_;
  double unit_ = 1;
  bool directed_;
};

// A consistent lower bound, in the landmarks' unit, on the cost to the nearest of some goals.
class LandmarkBound {
 public:
  // Every x86-64 and arm64 has a vector maximum for floats, though not all have one for integers.
  // With this bias the differences are the bits of ordinary positive floats, which order alike.
  static constexpr int32_t kBias = 1 << 30;

  LandmarkBound() {
    low_.lanes.fill(kBias + Landmarks::kFarthest);
    high_.lanes.fill(kBias);
  }

  void AddGoal(const Landmarks::Row& goal, bool directed) {
    for (int lane = 0; lane < Landmarks::kLanes; ++lane) {
      const int32_t value = goal.lanes[lane];
      const int32_t high = directed ? Landmarks::kFarthest : value;
      low_.lanes[lane] = std::min(low_.lanes[lane], kBias + value);
      high_.lanes[lane] = std::min(high_.lanes[lane], kBias - high);
    }
  }

  // May be negative.
  int32_t From(const Landmarks::Row& row) const {
    const auto quarter = [&](int i) {
      const Ints values = Quarter(row, i);
      return Max(std::bit_cast<Floats>(Quarter(low_, i) - values),
                 std::bit_cast<Floats>(Quarter(high_, i) + values));
    };
    Floats most = Max(Max(quarter(0), quarter(1)), Max(quarter(2), quarter(3)));
    most = Max(most, __builtin_shufflevector(most, most, 2, 3, 0, 1));
    most = Max(most, __builtin_shufflevector(most, most, 1, 0, 3, 2));
    return std::bit_cast<Ints>(most)[0] - kBias;
  }

  // For code that does the same to many rows at once.
  const Landmarks::Row& low() const { return low_; }
  const Landmarks::Row& high() const { return high_; }

 private:
  using Ints [[gnu::vector_size(16)]] = int32_t;
  using Floats [[gnu::vector_size(16)]] = float;

  static Ints Quarter(const Landmarks::Row& row, int i) {
    return std::bit_cast<std::array<Ints, 4>>(row)[i];
  }
  static Floats Max(Floats a, Floats b) { return a > b ? a : b; }

  Landmarks::Row low_;   // kBias plus the goals' least value.
  Landmarks::Row high_;  // kBias less their greatest.
};

// A space with its steps' costs rounded down to multiples of a unit.
template <Space SpaceType>
struct RoundedDown {
  size_t slots() const { return space.slots(); }
  size_t SlotOf(Node node) const { return space.SlotOf(node); }

  template <typename Relax>
  void ForEachSuccessor(Node node, Node parent, Relax relax) {
    space.ForEachSuccessor(node, parent, [&](Node next, double cost) {
      const double units = std::min<double>(cost / unit, Landmarks::kFarthest);
      relax(next, static_cast<int32_t>(units) * unit);
    });
  }

  SpaceType& space;
  double unit;
};

// The flood of a LandmarkGround, over `space`. `place_of` maps its nodes to places.
template <Space SpaceType, typename PlaceOfNode>
void FloodForLandmarks(SpaceType& space, std::span<const Step> seeds, SearchPlan plan, double unit,
                       PlaceOfNode place_of, std::span<double> costs, InterruptibleWork& work) {
  const auto record = [&](const Visit& visit) {
    costs[place_of(visit.node)] = visit.cost;
    return Verdict::kExpand;
  };
  if (unit == 0) {
    AStar(space, kNoHeuristic, seeds, plan, work, record);
    return;
  }
  // A rounded step may cost less than a bucket's width, or nothing.
  if (plan.bucket_width > 2 * unit) {
    plan.bucket_width -= unit;
  } else {
    plan.order = OpenList::Order::kExact;
  }
  RoundedDown<SpaceType> rounded = {space, unit};
  AStar(rounded, kNoHeuristic, seeds, plan, work, record);
}

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_SEARCH_LANDMARKS_H_
