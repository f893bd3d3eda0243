#include "server/engine/cells/spaces/penalty_field.h"

namespace pathfinder {

PenaltyField::PenaltyField(std::span<const Penalty> penalties, const Grid& grid, const Rules& rules,
                           InterruptibleWork& work)
    : work_(work) {
  for (const auto& [region, cost] : penalties) {
    const Box box = grid.levels().Clip(region);
    if (box.empty() || cost == 0) continue;
    hull_ = patches_.empty() ? box : hull_.Union(box);
    patches_.push_back({box, rules.ToUnits(cost)});
  }
  across_ = (hull_.width() + kSide - 1) / kSide;
  blocks_.resize(across_ * ((hull_.height() + kSide - 1) / kSide));
}

bool PenaltyField::AnyAround(Cell cell) {
  if (!hull_.Overlaps(Box::Around(cell, 1))) return false;
  for (int32_t i = 0; i < 9; ++i) {
    if (At(cell + Cell{i % 3 - 1, i / 3 - 1}) > 0) return true;
  }
  return false;
}

void PenaltyField::Compute(Block& block, Cell at) {
  const Cell corner = {hull_.left + at.x / kSide * kSide, hull_.top + at.y / kSide * kSide};
  const Box box = Box{0, 0, kSide, kSide}.Moved(corner).Intersect(hull_);
  block.everywhere = 0;
  work_.Spend(std::ssize(patches_) / 8);
  for (const Patch& patch : patches_) {
    if (!patch.box.Overlaps(box)) continue;
    const Box part = patch.box.Intersect(box);
    if (part == box) {
      block.everywhere += patch.units;
      continue;
    }
    if (block.cells == nullptr) block.cells = &cells_.emplace_back();
    for (int32_t y = part.top; y < part.bottom; ++y) {
      for (int32_t x = part.left; x < part.right; ++x)
        (*block.cells)[(y - corner.y) * kSide + x - corner.x] += patch.units;
    }
  }
}

}  // namespace pathfinder
