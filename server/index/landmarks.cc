#include "server/index/landmarks.h"

#include <cmath>
#include <vector>

namespace pathfinder {
namespace {

// Most costs are less than this; a few outliers may saturate rather than coarsen the rest.
double TypicalReach(const std::vector<double>& costs) {
  std::vector<double> sample = {0};
  for (size_t i = 0; i < costs.size(); i += 1 + costs.size() / 1024) {
    if (costs[i] != kInfinity) sample.push_back(costs[i]);
  }
  std::ranges::sort(sample);
  return std::min(sample.back(), 4 * sample[sample.size() * 9 / 10]);
}

// Chooses landmarks one after another, each as far as can be from those before it.
class FarthestFirst {
 public:
  FarthestFirst(const LandmarkGround& ground, const std::vector<double>& from_root)
      : ground_(ground), nearest_(from_root.begin(), from_root.end()) {
    RuleOutUnreached(from_root);
  }

  void RuleOutUnreached(const std::vector<double>& costs) {
    for (size_t place = 0; place < costs.size(); ++place) {
      if (costs[place] == kInfinity) nearest_[place] = -1;
    }
  }

  // One for each region.
  std::vector<uint32_t> Choose() const {
    std::vector<uint32_t> chosen = ground_.roots;
    for (uint32_t place = 0; place < nearest_.size(); ++place) {
      uint32_t& best = chosen[ground_.region_of_place[place]];
      if (nearest_[place] > nearest_[best]) best = place;
    }
    return chosen;
  }

  void Record(const std::vector<double>& from_landmark) {
    for (size_t place = 0; place < nearest_.size(); ++place) {
      const auto cost = static_cast<float>(from_landmark[place]);
      float& nearest = nearest_[place];
      nearest = first_ && nearest >= 0 ? cost : std::min(nearest, cost);
    }
    first_ = false;
  }

 private:
  const LandmarkGround& ground_;
  std::vector<float> nearest_;  // Negative where no landmark may go.
  bool first_ = true;           // The roots are not landmarks, and are forgotten.
};

}  // namespace

Landmarks::Landmarks(const LandmarkGround& ground, Job& job)
    : rows_(ground.region_of_place.size()), directed_(ground.directed) {
  rows_.PreferHugePages();
  std::vector<double> costs(rows_.size());
  const auto flood = [&](std::span<const uint32_t> seeds, Way way, double unit) {
    std::ranges::fill(costs, kInfinity);
    ground.flood(seeds, way, unit, costs);
  };

  flood(ground.roots, Way::kForward, 0);
  FarthestFirst placement(ground, costs);
  double reach = TypicalReach(costs);
  if (directed_) {
    flood(ground.roots, Way::kBackward, 0);
    placement.RuleOutUnreached(costs);
  }
  reach += TypicalReach(costs);
  const bool exact = ground.exact_unit * kFarthest > reach;
  unit_ = exact ? ground.exact_unit : std::exp2(std::ceil(std::log2((reach + 1e-6) / kFarthest)));

  std::vector<uint32_t> seeds;
  for (int lane = 0; lane < kLanes && !job.interrupted(); ++lane) {
    const Way way = directed_ && lane % 2 == 1 ? Way::kBackward : Way::kForward;
    if (way == Way::kForward) seeds = placement.Choose();
    flood(seeds, way, exact ? 0 : unit_);
    if (way == Way::kForward) placement.Record(costs);
    for (size_t place = 0; place < costs.size() && (place % 16 != 0 || job.Spend()); ++place) {
      const auto units = static_cast<int32_t>(std::min<double>(costs[place] / unit_, kFarthest));
      rows_[place].lanes[lane] = way == Way::kForward ? units : kFarthest - units;
    }
  }
}

}  // namespace pathfinder
