// A movement with every part decided, and its costs in the units that searches add up.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_VALUES_RULES_H_
#define PATHFINDER_SERVER_ENGINE_GRID_VALUES_RULES_H_

#include <array>
#include <cstdint>
#include <span>

#include "server/engine/core/movement.h"
#include "server/engine/grid/values/footprint.h"
#include "server/engine/grid/values/grid.h"

namespace pathfinder {

// What a straight and a diagonal step cost on one terrain.
struct Metric {
  double straight = 0;
  double diagonal = 0;  // Twice `straight` where there are no diagonal steps.

  // The cost of going `dx` by `dy` cells, neither negative, over open ground.
  double Across(int32_t dx, int32_t dy) const {
    return std::abs(dx - dy) * straight + std::min(dx, dy) * diagonal;
  }
  double Between(Cell a, Cell b) const { return Across(std::abs(a.x - b.x), std::abs(a.y - b.y)); }
  Metric Times(double weight) const { return {straight * weight, diagonal * weight}; }

  friend bool operator==(Metric, Metric) = default;
};

// Ties between paths must be real ties, on every machine. So a step costs a whole number (√2 is
// 3363/2378) times its terrain's weight, which is whole for any cost of three decimals. Doubles add
// these exactly on ordinary maps, and never overflow on the others.
class Rules {
 public:
  using Terrains = std::span<const uint8_t>;

  // Both movements are valid.
  Rules(const GridHeader& map, const Movement& request);

  Diagonals diagonals() const { return diagonals_; }
  const Footprint& footprint() const { return footprint_; }

  // The steps' costs on terrain of weight 1.
  const Metric& steps() const { return steps_; }

  // 0 for a wall.
  double WeightOf(uint8_t terrain) const { return weights_[terrain]; }
  bool IsOpen(uint8_t terrain) const { return weights_[terrain] != 0; }

  double ToCost(double units) const { return units * straight_cost_ / units_per_straight_; }

  // The most units that a path may have if its true cost is `max_cost`.
  double ToLimit(double max_cost) const {
    return max_cost * units_per_straight_ / straight_cost_ * (1 + rounding_error_);
  }

  // These compare rules as they act on a map that has only `terrains`.
  bool SameWalls(const Rules& other, Terrains terrains) const;
  bool SameSteps(const Rules& other, Terrains terrains) const;
  bool OpensNoMoreThan(const Rules& other, Terrains terrains) const;
  uint64_t Hash(Terrains terrains) const;

  // The largest factor by which every step costs more than under `other`; 0 if there is a step that
  // `other` lacks.
  double CostFactorOver(const Rules& other, Terrains terrains) const;

 private:
  void SetStepCosts(const Movement& movement);

  Diagonals diagonals_;
  Footprint footprint_;
  Metric steps_;
  double straight_cost_ = 1;
  double units_per_straight_ = 1;
  double rounding_error_ = 1e-12;  // Relative, and at most 2e-7.
  std::array<double, 256> weights_;
};

// The lightest and heaviest open terrain on a map; both 1 if none is open.
struct WeightRange {
  WeightRange(const Rules& rules, Rules::Terrains terrains);

  bool uniform() const { return least == most; }

  double least = 1;
  double most = 1;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRID_VALUES_RULES_H_
