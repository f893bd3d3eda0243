#include "server/engine/grid/index/cell_places.h"

#include "server/engine/grid/spaces/jumps.h"

namespace pathfinder {

CellPlaces::CellPlaces(GridView& view, std::vector<Node>& nodes)
    : width_(view.grid().width()), places_(view.grid().bounds().area()) {
  places_.PreferHugePages();
  const Box bounds = view.grid().bounds();
  const OpenCells& open = view.OpenIn(bounds);
  const bool can_jump = CanJump(view);
  const auto number = [&](bool jump_points) {
    for (int32_t top = 0; top < bounds.bottom && view.work().Spend(width_); top += kBand) {
      for (int32_t x = 0; x < width_; ++x) {
        for (Cell cell{x, top}; cell.y < std::min(top + kBand, bounds.bottom); ++cell.y) {
          if (!open.IsOpen(cell) || (can_jump && IsCorner(open, cell)) != jump_points) continue;
          places_[cell.y * width_ + x] = nodes.size();
          nodes.push_back(NodeAt(cell));
        }
      }
    }
  };
  if (can_jump) number(true);
  jump_points_ = nodes.size();
  number(false);
}

}  // namespace pathfinder
