// A byte for each cell of a rectangle, held in tiles that versions and forks share.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_VALUES_TILED_BYTES_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_VALUES_TILED_BYTES_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "server/engine/cells/values/edited_pages.h"
#include "server/engine/core/geometry.h"
#include "server/engine/core/memory_meter.h"

namespace pathfinder {

// Three rows of three cells.
struct Patch {
  uint8_t At(Cell offset) const { return rows[offset.y + 1] >> 8 * (offset.x + 1); }
  bool is_uniform() const {
    const uint32_t row = At({}) * 0x01'01'01U;
    return ((rows[0] ^ row) | (rows[1] ^ row) | (rows[2] ^ row)) == 0;
  }

  std::array<uint32_t, 3> rows;  // A byte for each cell, from the lowest.
};

// The first tiles lie in one block, which goes back to the system whole when it is freed. Those
// that hold a single value are kept once. A copy shares every tile.
class TiledBytes {
 public:
  // Writes row `y` over a row of filler.
  using ReadRow = absl::FunctionRef<void(int32_t y, uint8_t* row)>;

  TiledBytes() = default;
  TiledBytes(int32_t width, int32_t height, uint8_t filler, ReadRow read_row,
             const std::shared_ptr<MemoryMeter>& meter);

  // `cell` is inside the rectangle.
  uint8_t At(Cell cell) const { return *Address(cell); }

  // Calls `visit` with the byte of each of `count` cells inside the rectangle: `cell`, and those
  // that repeating `step` to a neighbour leads to. Each tile is found once.
  template <typename Visitor>
  void ForEachInLine(Cell cell, Cell step, int32_t count, Visitor visit) const {
    const auto room = [](int32_t at, int32_t way) {
      return way == 0 ? kTileSide : 1 + ((way > 0 ? ~at : at) & kTileMask);
    };
    const int32_t stride = step.y * kTileSide + step.x;
    while (count > 0) {
      const int32_t run = std::min({count, room(cell.x, step.x), room(cell.y, step.y)});
      const uint8_t* const bytes = Address(cell);
      for (int32_t i = 0; i < run; ++i) visit(bytes[i * stride]);
      cell = cell + step * run;
      count -= run;
    }
  }

  // From `cell` to the right edge of its tile, which may lie beyond the rectangle's.
  std::span<const uint8_t> RunAt(Cell cell) const {
    return {Address(cell), static_cast<size_t>(kTileSide - (cell.x & kTileMask))};
  }

  // The 3 x 3 cells around `cell`, of which those outside the rectangle are arbitrary.
  Patch PatchAt(Cell cell) const {
    const auto is_inner = [](int32_t at) { return ((at + 1) & kTileMask) > 1; };
    if (!is_inner(cell.x) || !is_inner(cell.y)) return PatchAcrossTiles(cell);
    Patch patch;
    const uint8_t* corner = Address(cell) - kTileSide - 1;
    for (int32_t y = 0; y < 3; ++y) {
      const uint8_t* row = corner + y * kTileSide;
      patch.rows[y] = row[0] | row[1] << 8 | row[2] << 16;
    }
    return patch;
  }

  // Appends the bytes of `box`, row by row.
  void AppendTo(std::string& bytes, const Box& box) const;

  // Copies the cell's tile, unless this alone has it.
  void Set(Cell cell, uint8_t value);

  // For each tile that differs from that of `other`, which is as large, a box round the
  // differences. Shared tiles are not read.
  std::vector<Box> ChangesFrom(const TiledBytes& other) const;

  // The tiles that hold anything but zeros.
  std::vector<Box> NonZeroTiles() const;

  // Counts shared tiles in full.
  size_t memory_bytes() const { return BytesSharedWith(*this); }
  size_t BytesSharedWith(const TiledBytes& other) const;

 private:
  static constexpr int32_t kTileShift = 5;
  static constexpr int32_t kTileSide = 1 << kTileShift;
  static constexpr int32_t kTileMask = kTileSide - 1;

  using Tile = std::array<uint8_t, size_t{kTileSide} * kTileSide>;
  struct Block {
    std::vector<Tile> tiles;
    std::vector<const Tile*> by_index;
    MemoryCharge charge;
  };

  size_t TileIndex(Cell cell) const {
    return static_cast<size_t>(cell.y >> kTileShift) * tiles_across_ + (cell.x >> kTileShift);
  }
  static size_t OffsetInTile(Cell cell) {
    return ((cell.y & kTileMask) << kTileShift) | (cell.x & kTileMask);
  }
  const Tile& TileAt(size_t index) const {
    const Tile* edited = edited_.Find(index);
    return edited != nullptr ? *edited : *originals_[index];
  }

  const uint8_t* Address(Cell cell) const { return &TileAt(TileIndex(cell))[OffsetInTile(cell)]; }

  Patch PatchAcrossTiles(Cell cell) const;
  Box TileBox(size_t index) const;

  Box bounds_;
  size_t tiles_across_ = 0;
  std::shared_ptr<const Block> block_;
  std::span<const Tile* const> originals_;  // The block's.
  EditedPages<Tile> edited_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_VALUES_TILED_BYTES_H_
