// A grid of terrain bytes.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_VALUES_GRID_H_
#define PATHFINDER_SERVER_ENGINE_GRID_VALUES_GRID_H_

#include <array>
#include <cstdint>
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
#include "server/engine/grid/values/tiled_bytes.h"

namespace pathfinder {

// Everything about a grid but its cells.
struct GridHeader {
  uint32_t width = 0;
  uint32_t height = 0;
  Frame frame;
  Movement movement;

  friend bool operator==(const GridHeader&, const GridHeader&) = default;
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
  uint8_t TerrainAt(Cell cell) const { return terrain_.At(cell); }
  const TiledBytes& terrain() const { return terrain_; }

  // All cells, row by row.
  std::string Cells() const;

  // The terrains that occur, in rising order.
  std::span<const uint8_t> terrains() const { return terrains_; }

  size_t CountOf(uint8_t terrain) const { return terrain_counts_[terrain]; }

  const std::shared_ptr<MemoryMeter>& meter() const { return charge_.meter(); }

  // Counts shared tiles in full.
  size_t memory_bytes() const { return charge_.bytes() + terrain_.memory_bytes(); }
  size_t BytesSharedWith(const Grid& other) const {
    return this == &other ? memory_bytes() : terrain_.BytesSharedWith(other.terrain_);
  }

 private:
  Grid() = default;

  void Apply(const Edit& edit, const Grid& original);
  void ListTerrains();

  GridHeader header_;
  TiledBytes terrain_;
  std::array<uint32_t, 256> terrain_counts_{};
  std::vector<uint8_t> terrains_;
  MemoryCharge charge_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRID_VALUES_GRID_H_
