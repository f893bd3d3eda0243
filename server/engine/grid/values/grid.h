// A grid of terrain bytes, held in tiles that versions and forks share.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_VALUES_GRID_H_
#define PATHFINDER_SERVER_ENGINE_GRID_VALUES_GRID_H_

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "server/engine/core/edit.h"
#include "server/engine/core/geometry.h"
#include "server/engine/core/memory_meter.h"
#include "server/engine/core/movement.h"

namespace pathfinder {

// Everything about a grid but its cells.
struct GridHeader {
  uint32_t width = 0;
  uint32_t height = 0;
  Frame frame;
  Movement movement;

  friend bool operator==(const GridHeader&, const GridHeader&) = default;
};

// Three rows of three cells.
struct Patch {
  uint8_t At(Cell offset) const { return rows[offset.y + 1] >> 8 * (offset.x + 1); }
  bool is_uniform() const {
    const uint32_t row = At({}) * 0x01'01'01U;
    return ((rows[0] ^ row) | (rows[1] ^ row) | (rows[2] ^ row)) == 0;
  }

  std::array<uint32_t, 3> rows;  // A byte for each cell, from the lowest.
};

// Immutable, and so thread-safe.
class Grid {
 public:
  // Validates its input. The grid, and all that is derived from it, charges `meter`.
  static absl::StatusOr<std::shared_ptr<const Grid>> Create(
      GridHeader header, absl::string_view cells, std::shared_ptr<MemoryMeter> meter = nullptr);

  // Validates and applies `edits` in order, copying only the tiles that change.
  absl::StatusOr<std::shared_ptr<const Grid>> Edited(std::span<const Edit> edits) const;

  const GridHeader& header() const { return header_; }
  int32_t width() const { return static_cast<int32_t>(header_.width); }
  int32_t height() const { return static_cast<int32_t>(header_.height); }
  Box bounds() const { return {0, 0, width(), height()}; }

  // `cell` is on the map.
  uint8_t TerrainAt(Cell cell) const { return *Address(cell); }

  // The terrain from `cell` to the right edge of its tile, which may lie beyond the map's.
  std::span<const uint8_t> RunAt(Cell cell) const {
    return {Address(cell), static_cast<size_t>(kTileSide - (cell.x & kTileMask))};
  }

  // The terrain of the 3 x 3 cells around `cell`, of which those off the map are arbitrary.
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

  // All cells, row by row.
  std::string Cells() const;

  // The terrains that occur, in rising order.
  std::span<const uint8_t> terrains() const { return terrains_; }

  size_t CountOf(uint8_t terrain) const { return terrain_counts_[terrain]; }

  // The tiles that differ from those of `other`, a grid of the same size. Shared ones are not read.
  std::vector<Box> ChangesFrom(const Grid& other) const;

  const std::shared_ptr<MemoryMeter>& meter() const { return charge_.meter(); }

  // Counts shared tiles in full.
  size_t memory_bytes() const { return charge_.bytes() + tiles_.size() * sizeof(Tile); }

 private:
  static constexpr int32_t kTileShift = 5;
  static constexpr int32_t kTileSide = 1 << kTileShift;
  static constexpr int32_t kTileMask = kTileSide - 1;

  struct Tile {
    std::array<uint8_t, size_t{kTileSide} * kTileSide> terrain{};
    MemoryCharge charge;
  };

  Grid() = default;

  size_t TileIndex(Cell cell) const {
    return static_cast<size_t>(cell.y >> kTileShift) * tiles_across_ + (cell.x >> kTileShift);
  }
  static size_t OffsetInTile(Cell cell) {
    return ((cell.y & kTileMask) << kTileShift) | (cell.x & kTileMask);
  }
  const uint8_t* Address(Cell cell) const {
    return &tiles_[TileIndex(cell)]->terrain[OffsetInTile(cell)];
  }
  Patch PatchAcrossTiles(Cell cell) const;
  Box TileBox(size_t index) const;
  void Apply(const Edit& edit, const Grid& original);
  void ListTerrains();

  GridHeader header_;
  size_t tiles_across_ = 0;
  std::vector<std::shared_ptr<Tile>> tiles_;  // Written only before the grid is shared.
  std::array<uint32_t, 256> terrain_counts_{};
  std::vector<uint8_t> terrains_;
  MemoryCharge charge_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRID_VALUES_GRID_H_
