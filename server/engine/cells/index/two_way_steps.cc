#include "server/engine/cells/index/two_way_steps.h"

namespace pathfinder {

bool TwoWaySteps::Suit(GridView& view) {
  // The mean relative change of weight along a diagonal step, where the two break even.
  constexpr double kMostRoughness = 0.125;
  if (!view.grid().links().empty() || view.grid().barred() != nullptr) return false;
  const Metric& steps = view.rules().steps();
  if (view.rules().diagonals() == Diagonals::kNever || steps.diagonal == steps.straight)
    return true;
  double change = 0;
  double pairs = 0;
  const Grid& grid = view.grid();
  for (int32_t y = 1; y < grid.height() && view.work().Spend(grid.width() / 16); ++y) {
    for (int32_t x = 1; x < grid.width(); ++x) {
      const double a = view.WeightAt({x - 1, y - 1});
      const double b = view.WeightAt({x, y});
      if (a == 0 || b == 0) continue;
      change += std::abs(a - b) / (a + b);
      ++pairs;
    }
  }
  return change <= kMostRoughness * pairs;
}

}  // namespace pathfinder
