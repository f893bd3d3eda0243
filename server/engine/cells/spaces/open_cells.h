// Where an agent may stand: a bit for each cell, by rows and by columns.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_SPACES_OPEN_CELLS_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_SPACES_OPEN_CELLS_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "server/engine/cells/spaces/bitmap.h"
#include "server/engine/cells/values/grid.h"
#include "server/engine/cells/values/rules.h"
#include "server/engine/core/search/interruptible_work.h"

namespace pathfinder {

class OpenCells {
 public:
  // The blocks that hold `cells`, which are on the map or just past its right or bottom edge.
  static Box BlocksOver(const Box& cells) {
    constexpr int32_t kMask = Bitmap::kBlockSide - 1;
    return {cells.left & ~kMask, cells.top & ~kMask, (cells.right + kMask) & ~kMask,
            (cells.bottom + kMask) & ~kMask};
  }

  // The blocks that hold a map and the wall to its right and below it.
  static Box BlocksFor(const Grid& grid) {
    return BlocksOver({0, 0, grid.width() + 1, grid.height() + 1});
  }

  OpenCells() = default;

  // All walls.
  explicit OpenCells(const Box& blocks, const std::shared_ptr<MemoryMeter>& meter = nullptr)
      : blocks_(blocks),
        rows_(blocks.right, blocks.bottom, meter),
        columns_(blocks.bottom, blocks.right, meter) {}

  // The whole grid's, on its meter.
  OpenCells(const Grid& grid, const Rules& rules, InterruptibleWork& work);

  // The same for `grid`, where only `positions` may differ from this, sharing the rows and columns
  // that miss them. Unset if nothing differs.
  std::optional<OpenCells> Edited(const Grid& grid, const Rules& rules,
                                  std::span<const Box> positions) const;

  const Box& blocks() const { return blocks_; }
  const Bitmap& rows() const { return rows_; }
  const Bitmap& columns() const { return columns_; }  // Bit (y,x) is cell (x,y).

  // `cell` is on the map or beside it.
  bool IsOpen(Cell cell) const { return rows_.Test(cell.x, cell.y); }

  // The 3 x 3 cells around `cell`, row by row from bit 0.
  uint32_t Around(Cell cell) const {
    const auto row = [&](int32_t y) { return rows_.From(cell.x - 1, y) & 7; };
    return row(cell.y - 1) | row(cell.y) << 3 | row(cell.y + 1) << 6;
  }

  // Whether all is open between two cells in line, beside each diagonal step too.
  bool IsClear(Cell from, Cell to) const;

  void Compute(const Grid& grid, const Rules& rules, const Box& blocks, InterruptibleWork& work);
  void Copy(const OpenCells& source, const Box& blocks);

  // Closes the positions in `blocks` at which the agent would overlap `walls`.
  void AddWalls(const Box& walls, const Footprint& footprint, const Box& blocks);

  size_t bytes() const { return BytesSharedWith(*this); }
  size_t BytesSharedWith(const OpenCells& other) const {
    return rows_.BytesSharedWith(other.rows_) + columns_.BytesSharedWith(other.columns_);
  }

 private:
  void ComputeRows(const Grid& grid, const Rules& rules, const Box& box, InterruptibleWork& work);
  void MarkOpenTerrain(const Grid& grid, const Rules& rules, const Box& cells,
                       InterruptibleWork& work);
  void CloseGutters(const Levels& levels, const Box& cells);
  void CloseWhereAgentHitsWalls(const Grid& grid, const Rules& rules, const Box& cells,
                                int32_t toward_walls, InterruptibleWork& work);

  Box blocks_;
  Bitmap rows_;
  Bitmap columns_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_SPACES_OPEN_CELLS_H_
