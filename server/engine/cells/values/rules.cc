#include "server/engine/cells/values/rules.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <tuple>
#include <utility>

#include "absl/hash/hash.h"

namespace pathfinder {
namespace {

constexpr double kWeightPerCost = 1000;

constexpr std::array<double, 256> kDefaultWeights = [] {
  std::array<double, 256> weights{kWeightPerCost, 0};
  for (int terrain = 2; terrain < 256; ++terrain) weights[terrain] = terrain * kWeightPerCost;
  return weights;
}();

double RelativeError(double rounded, double exact) { return std::abs(rounded - exact) / exact; }

double RoundedWeight(double weight) {
  const double whole = std::round(weight);
  return RelativeError(whole, weight) < 1e-12 ? whole : static_cast<float>(weight);
}

// The first convergent of the continued fraction that is close enough.
Metric WholeStepsInRatio(double ratio) {
  Metric before = {0, 1};
  Metric steps = {1, std::floor(ratio)};
  for (double rest = ratio; RelativeError(steps.diagonal / steps.straight, ratio) > 1e-7;) {
    rest = 1 / (rest - std::floor(rest));
    const Metric scaled = steps.Times(std::floor(rest));
    before = std::exchange(steps,
                           {scaled.straight + before.straight, scaled.diagonal + before.diagonal});
  }
  return steps;
}

Footprint FootprintOf(const Movement& movement, double cell_size) {
  if (const auto* size = std::get_if<AgentSize>(&movement.agent)) {
    return Footprint::Square(static_cast<int32_t>(size->cells));
  }
  if (const auto* radius = std::get_if<AgentRadius>(&movement.agent)) {
    return Footprint::Disc(radius->world_units / cell_size);
  }
  return {};
}

}  // namespace

Rules::Rules(const GridHeader& map, const Movement& request, bool has_diagonals)
    : has_diagonals_(has_diagonals),
      // Without diagonals, the tiling alone says which of the eight steps there are.
      diagonals_(has_diagonals ? request.diagonals.value_or(
                                     map.movement.diagonals.value_or(Diagonals::kBothSidesOpen))
                               : Diagonals::kAlways),
      footprint_(FootprintOf(
          std::holds_alternative<std::monostate>(request.agent) ? map.movement : request,
          map.frame.scale())),
      weights_(kDefaultWeights) {
  double weight_error = 0;
  for (const Movement* movement : {&map.movement, &request}) {
    for (const TerrainRule& rule : movement->terrain) {
      const double exact = rule.cost.value_or(0) * kWeightPerCost;
      weights_[rule.terrain] = rule.cost ? RoundedWeight(exact) : 0;
      if (!rule.cost) continue;
      weight_error = std::max(weight_error, RelativeError(weights_[rule.terrain], exact));
    }
  }
  rounding_error_ += weight_error;
  SetStepCosts(request.straight_cost || request.diagonal_cost ? request : map.movement);
}

void Rules::SetStepCosts(const Movement& movement) {
  straight_cost_ = movement.straight_cost.value_or(1);
  double ratio = std::numbers::sqrt2;
  if (movement.diagonal_cost) ratio = *movement.diagonal_cost / straight_cost_;
  if (diagonals_ == Diagonals::kNever) ratio = 2;
  if (!has_diagonals_) ratio = 1;
  steps_ = WholeStepsInRatio(ratio);
  units_per_straight_ = steps_.straight * kWeightPerCost;
  rounding_error_ += RelativeError(steps_.diagonal / steps_.straight, ratio);
}

double Rules::ToUnits(double cost) const {
  return cost == 0 ? 0 : RoundedWeight(cost / straight_cost_ * units_per_straight_);
}

double Rules::UnitsOf(const CellLink& link) const {
  if (!IsOpen(link.terrain)) return kInfinity;
  return link.cost == 0 ? 0 : RoundedWeight(link.cost * link_scale() * WeightOf(link.terrain));
}

Rules Rules::Untied() const {
  const double ratio = steps_.diagonal / steps_.straight;
  Movement steps;
  steps.straight_cost = straight_cost_;
  steps.diagonal_cost = straight_cost_ * (ratio + (std::numbers::sqrt2 - ratio) * 1e-6);
  Rules untied = *this;
  untied.SetStepCosts(steps);
  return untied;
}

Rules Rules::WithOneWeight(double weight) const {
  Rules even = *this;
  for (double& each : even.weights_) each = each == 0 ? 0 : weight;
  return even;
}

bool Rules::SameWalls(const Rules& other, Terrains terrains) const {
  return footprint_ == other.footprint_ &&
         std::ranges::all_of(terrains, [&](uint8_t t) { return IsOpen(t) == other.IsOpen(t); });
}

bool Rules::SameSteps(const Rules& other, Terrains terrains) const {
  return diagonals_ == other.diagonals_ && steps_ == other.steps_ &&
         (!terrains.has_links || straight_cost_ == other.straight_cost_) &&
         footprint_ == other.footprint_ &&
         std::ranges::all_of(terrains, [&](uint8_t t) { return WeightOf(t) == other.WeightOf(t); });
}

bool Rules::OpensNoMoreThan(const Rules& other, Terrains terrains) const {
  return footprint_.Covers(other.footprint_) &&
         std::ranges::all_of(terrains, [&](uint8_t t) { return !IsOpen(t) || other.IsOpen(t); });
}

uint64_t Rules::Hash(Terrains terrains) const {
  uint64_t hash = absl::HashOf(diagonals_, steps_.straight, steps_.diagonal, footprint_);
  if (terrains.has_links) hash = absl::HashOf(hash, straight_cost_);
  for (const uint8_t terrain : terrains) hash = absl::HashOf(hash, WeightOf(terrain));
  return hash;
}

double Rules::CommonWeight(Terrains terrains) const {
  int64_t common = 0;
  for (const uint8_t terrain : terrains) {
    if (WeightOf(terrain) != std::floor(WeightOf(terrain))) return 0;
    common = std::gcd(common, static_cast<int64_t>(WeightOf(terrain)));
  }
  return static_cast<double>(common);
}

double Rules::CostFactorOver(const Rules& other, Terrains terrains) const {
  if (diagonals_ > other.diagonals_ || !OpensNoMoreThan(other, terrains)) return 0;
  double by_step = steps_.straight / other.steps_.straight;
  if (diagonals_ != Diagonals::kNever) {
    by_step = std::min(by_step, steps_.diagonal / other.steps_.diagonal);
  }
  if (terrains.has_links) by_step = std::min(by_step, link_scale() / other.link_scale());
  double by_terrain = kInfinity;
  for (const uint8_t t : terrains) {
    if (IsOpen(t)) by_terrain = std::min(by_terrain, WeightOf(t) / other.WeightOf(t));
  }
  return by_terrain == kInfinity ? 0 : by_step * by_terrain;
}

WeightRange::WeightRange(const Rules& rules, Terrains terrains) {
  bool first = true;
  for (const uint8_t terrain : terrains) {
    if (!rules.IsOpen(terrain)) continue;
    const double weight = rules.WeightOf(terrain);
    least = first ? weight : std::min(least, weight);
    most = first ? weight : std::max(most, weight);
    first = false;
  }
}

}  // namespace pathfinder
