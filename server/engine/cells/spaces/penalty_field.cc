#include "server/engine/cells/spaces/penalty_field.h"

namespace pathfinder {

PenaltyField::PenaltyField(std::span<const Penalty> penalties, const Grid& grid, const Rules& rules,
                           InterruptibleWork& work)
    : work_(work) {
  for (const auto& [region, cost] : penalties) {
    const Box box = grid.levels().Clip(region);
    if (box.empty() || cost == 0) continue;
    hull_ = patches_.empty() ? box.Grown(1) : hull_.Union(box.Grown(1));
    patches_.push_back({box, rules.ToUnits(cost)});
  }
  across_ = (hull_.width() + kSide - 1) / kSide;
  blocks_.resize(across_ * ((hull_.height() + kSide - 1) / kSide));
}

void PenaltyField::Compute(Block& block, Cell at) {
  const Cell corner = {hull_.left + at.x / kSide * kSide, hull_.top + at.y / kSide * kSide};
  const Box box = Box{0, 0, kSide, kSide}.Moved(corner).Intersect(hull_);
  block.everywhere = 0;
  work_.Spend(std::ssize(patches_) / 8);
  for (const Patch& patch : patches_) {
    if (!patch.box.Grown(1).Overlaps(box)) continue;
    if (patch.box.Intersect(box) == box) {
      block.everywhere += patch.units;
      continue;
    }
    if (block.cells == nullptr) block.cells = &cells_.emplace_back();
    const Box around = patch.box.Grown(1).Intersect(box);
    for (Cell cell{0, around.top}; cell.y < around.bottom; ++cell.y) {
      for (cell.x = around.left; cell.x < around.right; ++cell.x) {
        block.cells->any_around[OffsetOf(cell)] = true;
        if (patch.box.Contains(cell)) block.cells->units[OffsetOf(cell)] += patch.units;
      }
    }
  }
}

}  // namespace pathfinder
