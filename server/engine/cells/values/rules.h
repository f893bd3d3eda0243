// A movement with every part decided, and its costs in the units that searches add up.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_VALUES_RULES_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_VALUES_RULES_H_

#include <array>
#include <cstdint>
#include <span>

#include "server/engine/cells/values/footprint.h"
#include "server/engine/cells/values/grid.h"
#include "server/engine/cells/values/metric.h"
#include "server/engine/core/movement.h"

namespace pathfinder {

// Ties between paths must be real ties, on every machine. So a step costs a whole number (√2 is
// 3363/2378) times its terrain's weight, which is whole for any cost of three decimals. Doubles add
// these exactly on ordinary maps, and never overflow on the others.
class Rules {
 public:
  // Both movements are valid.
  Rules(const GridHeader& map, const Movement& request, bool has_diagonals = true);
  Rules(const Grid& grid, const Movement& request)
      : Rules(grid.header(), request, grid.tiling().has_diagonals()) {}

  Diagonals diagonals() const { return diagonals_; }
  const Footprint& footprint() const { return footprint_; }

  // The steps' costs on terrain of weight 1.
  const Metric& steps() const { return steps_; }

  // 0 for a wall.
  double WeightOf(uint8_t terrain) const { return weights_[terrain]; }
  bool IsOpen(uint8_t terrain) const { return weights_[terrain] != 0; }

  double ToCost(double units) const { return units * straight_cost_ / units_per_straight_; }

  // For a penalty.
  double ToUnits(double cost) const;

  // Infinity if the link is closed.
  double UnitsOf(const CellLink& link) const;

  // Whether a diagonal costs as much as one straight step or two, so that paths of one cost can
  // differ much in length.
  bool has_tied_steps() const {
    return has_diagonals_ && diagonals_ != Diagonals::kNever &&
           (steps_.diagonal == steps_.straight || steps_.diagonal == 2 * steps_.straight);
  }

  // With the diagonal's cost moved a millionth of the way to its length, which settles those ties.
  Rules Untied() const;

  // With that weight for every open terrain.
  Rules WithOneWeight(double weight) const;

  // The most units that a path may have if its true cost is `max_cost`.
  double ToLimit(double max_cost) const {
    return max_cost * units_per_straight_ / straight_cost_ * (1 + rounding_error_);
  }

  // These compare rules as they act on a map that has only `terrains`.
  bool SameWalls(const Rules& other, Terrains terrains) const;
  bool SameSteps(const Rules& other, Terrains terrains) const;
  bool OpensNoMoreThan(const Rules& other, Terrains terrains) const;
  uint64_t Hash(Terrains terrains) const;

  // The greatest whole number that divides the weight of each open terrain, or 0.
  double CommonWeight(Terrains terrains) const;

  // The largest factor by which every step costs more than under `other`; 0 if there is a step that
  // `other` lacks.
  double CostFactorOver(const Rules& other, Terrains terrains) const;

 private:
  void SetStepCosts(const Movement& movement);
  double link_scale() const { return steps_.straight / straight_cost_; }

  bool has_diagonals_;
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
  WeightRange(const Rules& rules, Terrains terrains);

  bool uniform() const { return least == most; }

  double least = 1;
  double most = 1;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_VALUES_RULES_H_
