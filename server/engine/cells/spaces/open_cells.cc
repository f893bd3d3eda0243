#include "server/engine/cells/spaces/open_cells.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "server/engine/core/search/scratch.h"

namespace pathfinder {

OpenCells::OpenCells(const Grid& grid, const Rules& rules, InterruptibleWork& work)
    : OpenCells(BlocksFor(grid), grid.meter()) {
  Compute(grid, rules, BlocksOver(grid.bounds()), work);
}

std::optional<OpenCells> OpenCells::Edited(const Grid& grid, const Rules& rules,
                                           std::span<const Box> positions) const {
  Scratch unused;
  InterruptibleWork work(unused, NeverInterrupt);
  int64_t cells_to_read = 0;
  for (const Box& box : positions) cells_to_read += rules.footprint().PositionsOver(box).area();
  if (cells_to_read > grid.bounds().area() / 2) return OpenCells(grid, rules, work);

  OpenCells edited = *this;
  for (const Box& box : positions) edited.ComputeRows(grid, rules, box, work);
  bool differs = false;
  edited.rows_.ForEachDifference(rows_, [&](Cell cell) {
    edited.columns_.Flip(cell.y, cell.x);
    differs = true;
  });
  return differs ? std::optional(std::move(edited)) : std::nullopt;
}

bool OpenCells::IsClear(Cell from, Cell to) const {
  const Box box = Box::Spanning(from, to);
  if (from.y == to.y) return rows_.Next(false, box.left, box.right, from.y) == box.right;
  if (from.x == to.x) return columns_.Next(false, box.top, box.bottom, from.x) == box.bottom;
  if (to.x < from.x) std::swap(from, to);
  const int32_t dy = to.y > from.y ? 1 : -1;
  for (Bitmap::Line here = rows_.LineAt(from.y); from.x < to.x; ++from.x) {
    const Bitmap::Line before = std::exchange(here, rows_.LineAt(from.y += dy));
    if ((before.From(from.x) & here.From(from.x) & 3) != 3) return false;
  }
  return true;
}

void OpenCells::Compute(const Grid& grid, const Rules& rules, const Box& blocks,
                        InterruptibleWork& work) {
  ComputeRows(grid, rules, blocks, work);
  columns_.CopyTransposed(rows_, blocks.Transposed());
}

void OpenCells::ComputeRows(const Grid& grid, const Rules& rules, const Box& box,
                            InterruptibleWork& work) {
  rows_.Clear(box);
  const Box cells = box.Intersect(grid.bounds());
  if (cells.empty()) return;
  MarkOpenTerrain(grid, rules, cells, work);
  if (grid.levels().count() > 1 && rules.IsOpen(1)) CloseGutters(grid.levels(), cells);
  const Box& reach = rules.footprint().bounds();
  if (reach.bottom > 1) CloseWhereAgentHitsWalls(grid, rules, cells, 1, work);
  if (reach.top < 0) CloseWhereAgentHitsWalls(grid, rules, cells, -1, work);
}

void OpenCells::Copy(const OpenCells& source, const Box& blocks) {
  rows_.Copy(source.rows_, blocks);
  columns_.Copy(source.columns_, blocks.Transposed());
}

void OpenCells::AddWalls(const Box& walls, const Footprint& footprint, const Box& blocks) {
  footprint.ForEachPositionOver(walls,
                                [&](const Box& part) { rows_.Clear(part.Intersect(blocks)); });
  // A footprint is its own transpose.
  footprint.ForEachPositionOver(walls.Transposed(), [&](const Box& part) {
    columns_.Clear(part.Intersect(blocks.Transposed()));
  });
}

void OpenCells::MarkOpenTerrain(const Grid& grid, const Rules& rules, const Box& cells,
                                InterruptibleWork& work) {
  std::array<uint8_t, 256> is_open{};
  for (const uint8_t terrain : grid.terrains()) is_open[terrain] = rules.IsOpen(terrain);
  for (int32_t y = cells.top; y < cells.bottom && work.Spend(cells.width() / 64); ++y) {
    for (int32_t x = cells.left; x < cells.right;) {
      const std::span<const uint8_t> run = grid.terrain().RunAt({x, y});
      const int32_t length = std::min<int32_t>(run.size(), cells.right - x);
      uint64_t bits = 0;
      for (int32_t i = length - 1; i >= 0; --i) bits = bits * 2 + is_open[run[i]];
      rows_.RowToWrite(y)[x / Bitmap::kBlockSide] |= bits << (x % Bitmap::kBlockSide);
      x += length;
    }
  }
}

// They hold terrain 1, which a movement may open.
void OpenCells::CloseGutters(const Levels& levels, const Box& cells) {
  for (int32_t y = cells.top; y < cells.bottom; ++y) {
    Box gap = {cells.left, y, cells.right, y + 1};
    levels.ForEachIn(Box(gap), [&](uint32_t /*level*/, const Box& part) {
      rows_.Clear({std::exchange(gap.left, part.right), y, part.left, y + 1});
    });
    rows_.Clear(gap);
  }
}

// Handles the walls on one side, below (1) or above (-1), in constant time a cell: a sweep away
// from them keeps each column's nearest wall, which closes one span of the current row.
void OpenCells::CloseWhereAgentHitsWalls(const Grid& grid, const Rules& rules, const Box& cells,
                                         int32_t toward_walls, InterruptibleWork& work) {
  const Footprint& footprint = rules.footprint();
  const int32_t reach = footprint.bounds().bottom - 1;
  const int32_t left = cells.left + footprint.bounds().left;
  const int32_t right = cells.right + reach;
  std::vector<int32_t> rows_to_wall(right - left, reach + 1);
  const int32_t first = toward_walls > 0 ? cells.bottom - 1 + reach : cells.top - reach;
  for (int32_t i = 0; i < cells.height() + reach && work.Spend(cells.width() / 16); ++i) {
    const int32_t y = first - i * toward_walls;
    Box closing = {left, y, left, y + 1};
    for (int32_t x = left; x < right; ++x) {
      int32_t& rows = rows_to_wall[x - left];
      const bool open = grid.levels().Contains({x, y}) && rules.IsOpen(grid.TerrainAt({x, y}));
      rows = open ? rows + 1 : 0;
      if (rows > reach || i < reach) continue;
      const Box row = footprint.Row(rows * toward_walls);
      const Box closed = {x - row.right + 1, y, x - row.left + 1, y + 1};
      if (closed.left > closing.right) {
        rows_.Clear(std::exchange(closing, closed).Intersect(cells));
      } else {
        closing = closing.Union(closed);
      }
    }
    rows_.Clear(closing.Intersect(cells));
  }
}

}  // namespace pathfinder
