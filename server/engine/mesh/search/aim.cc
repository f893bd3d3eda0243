#include "server/engine/mesh/search/aim.h"

namespace pathfinder::mesh {

Aim::Aim(const View& view, std::span<const Spot> goals) : radius_(0) {
  Vec2 low = {kInfinity, kInfinity};
  Vec2 high = {-kInfinity, -kInfinity};
  for (const Spot& goal : goals) {
    if (goal.is_blocked()) continue;
    low = {std::min(low.x, goal.at.x), std::min(low.y, goal.at.y)};
    high = {std::max(high.x, goal.at.x), std::max(high.y, goal.at.y)};
  }
  if (low.x <= high.x) centre_ = Along(low, high, 0.5);
  for (const Spot& goal : goals) {
    if (!goal.is_blocked()) radius_ = std::max(radius_, Distance(centre_, goal.at));
  }

  view.work.Spend(view.passages.links().size() / 4);
  for (EndId end = 0; end < 2 * view.passages.links().size(); ++end) {
    const Vec2 far = view.passages.AnchorOf(end ^ 1).at;
    const double span = Distance(view.passages.AnchorOf(end).at, far);
    const double as_length = view.CostFrom(end) / view.costs.least();
    if (as_length >= span) continue;
    scale_ = std::min(scale_, as_length / span);
    saving_ += span - as_length;
    after_shortcut_ =
        std::min(after_shortcut_, as_length + std::max(0.0, Distance(far, centre_) - radius_));
  }
}

}  // namespace pathfinder::mesh
