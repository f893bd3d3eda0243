#include "server/engine/core/search/landmarks.h"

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

// Chooses landmarks one after another, each with the greatest product of distances from those
// before it. These are Leja points, which spread along a region's rim, where landmarks do most
// good.
class Placement {
 public:
  Placement(const LandmarkGround& ground, std::vector<double> from_root)
      : ground_(ground), scores_(std::move(from_root)) {
    RuleOutUnreached(scores_);
  }

  void RuleOutUnreached(const std::vector<double>& costs) {
    for (size_t place = 0; place < costs.size(); ++place) {
      if (costs[place] == kInfinity) scores_[place] = 0;
    }
  }

  // One for each region.
  std::vector<uint32_t> Choose() const {
    std::vector<uint32_t> chosen = ground_.roots;
    for (uint32_t place = 0; place < scores_.size(); ++place) {
      uint32_t& best = chosen[ground_.region_of_place[place]];
      if (scores_[place] > scores_[best]) best = place;
    }
    return chosen;
  }

  void Record(uint32_t place, int32_t distance, bool first_landmark) {
    double& score = scores_[place];
    // The root is no landmark, and is forgotten.
    score = (first_landmark && score > 0 ? 1 : score) * distance;
  }

 private:
  const LandmarkGround& ground_;
  std::vector<double> scores_;
};

}  // namespace

Landmarks::Landmarks(const LandmarkGround& ground, InterruptibleWork& work)
    : rows_(ground.region_of_place.size()), directed_(ground.directed) {
  rows_.PreferHugePages();
  std::vector<double> costs(rows_.size());
  const auto flood = [&](std::span<const uint32_t> seeds, Way way, double unit) {
    std::ranges::fill(costs, kInfinity);
    ground.flood(seeds, way, unit, costs);
  };

  flood(ground.roots, Way::kForward, 0);
  Placement placement(ground, costs);
  double reach = TypicalReach(costs);
  if (directed_) {
    flood(ground.roots, Way::kBackward, 0);
    placement.RuleOutUnreached(costs);
  }
  reach += TypicalReach(costs);
  const bool exact = ground.exact_unit * kFarthest > reach;
  unit_ = exact ? ground.exact_unit : std::exp2(std::ceil(std::log2((reach + 1e-6) / kFarthest)));

  for (int lane = 0; lane < kLanes && !work.interrupted(); ++lane) {
    const Way way = WayOf(lane, directed_);
    flood(placement.Choose(), way, exact ? 0 : unit_);
    for (size_t place = 0; place < costs.size() && (place % 16 != 0 || work.Spend()); ++place) {
      const auto units = static_cast<int32_t>(std::min<double>(costs[place] / unit_, kFarthest));
      const int32_t handicap =
          ground.handicaps.empty() ? 0 : ground.handicaps[ground.region_of_place[place]];
      rows_[place].lanes[lane] = Oriented(std::min(units + handicap, kFarthest), way);
      placement.Record(place, units, lane == 0);
    }
  }
}

}  // namespace pathfinder
