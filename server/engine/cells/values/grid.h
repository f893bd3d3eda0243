// One version of a map of cells: its terrain, barred steps and links.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_VALUES_GRID_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_VALUES_GRID_H_

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "server/engine/cells/tiling.h"
#include "server/engine/cells/values/levels.h"
#include "server/engine/cells/values/links.h"
#include "server/engine/cells/values/tiled_bytes.h"
#include "server/engine/core/edit.h"
#include "server/engine/core/field_name.h"
#include "server/engine/core/geometry.h"
#include "server/engine/core/memory_meter.h"
#include "server/engine/core/movement.h"

namespace pathfinder {

// What no edit changes.
struct GridHeader {
  uint32_t width = 0;  // Of one level.
  uint32_t height = 0;
  Frame frame;
  Movement movement;
  uint32_t levels = 1;
  std::vector<Movement> prepared_movements{};

  friend bool operator==(const GridHeader&, const GridHeader&) = default;
};

// A grid as it is uploaded and stored. Bytes run row by row, level after level.
struct GridData {
  GridHeader header;
  absl::string_view cells;
  absl::string_view barred{};  // May be empty.
  std::vector<Link> links{};
};

// The terrains that a grid's cells and links have, in rising order.
struct Terrains : std::span<const uint8_t> {
  bool has_links = false;
};

// Its cells are those of the sheet (levels.h), unless they come with a level. Immutable, and so
// thread-safe.
class Grid {
 public:
  // Validates its input. The grid, and all that is derived from it, charges `meter`.
  static absl::StatusOr<std::shared_ptr<const Grid>> Create(
      const Tiling& tiling, GridData data, std::shared_ptr<MemoryMeter> meter = nullptr);

  // Validates and applies `edits` in order, copying only the tiles that change.
  absl::StatusOr<std::shared_ptr<const Grid>> Edited(std::span<const Edit> edits) const;

  // The edits that turn `other` into this grid, if a list of edits can.
  std::optional<std::vector<Edit>> EditsFrom(const Grid& other) const;

  const Tiling& tiling() const { return *tiling_; }
  const GridHeader& header() const { return header_; }
  const Levels& levels() const { return levels_; }
  const Box& bounds() const { return levels_.sheet(); }
  int32_t width() const { return bounds().right; }
  int32_t height() const { return bounds().bottom; }
  int64_t cell_count() const { return levels_.size().area() * levels_.count(); }

  // `cell` is on the sheet.
  uint8_t TerrainAt(Cell cell) const { return terrain_.At(cell); }
  const TiledBytes& terrain() const { return terrain_; }
  Terrains terrains() const { return {{terrains_}, !links_->empty()}; }
  size_t CountOf(uint8_t terrain) const { return terrain_counts_[terrain]; }

  // Null if no step is barred.
  const TiledBytes* barred() const { return barred_cells_ > 0 ? barred_.get() : nullptr; }
  uint8_t BarredAt(Cell cell) const { return barred_cells_ > 0 ? barred_->At(cell) : 0; }

  // Boxes round the cells whose barred steps differ from those of `other`, a grid of the same size.
  std::vector<Box> BarredChangesFrom(const Grid& other) const;

  const Links& links() const { return *links_; }

  // Whether each step can be taken back.
  bool is_two_way() const { return barred() == nullptr && links_->all_two_way(); }

  // As in GridData.
  std::string Cells() const { return Flattened(terrain_); }
  std::string Barred() const { return barred() ? Flattened(*barred_) : ""; }
  std::vector<Link> LinkList() const;

  // The cell of an agent whose centre lies `offset` beyond its own cell's, along x and y. For a
  // point near the edge, that may be off the map.
  absl::StatusOr<Cell> Locate(const FieldName& field, const Location& location,
                              double offset = 0) const;

  const std::shared_ptr<MemoryMeter>& meter() const { return charge_.meter(); }

  // Counts shared parts in full.
  size_t memory_bytes() const { return BytesSharedWith(*this); }
  size_t BytesSharedWith(const Grid& other) const;

 private:
  Grid() = default;

  TiledBytes Tiled(absl::string_view bytes, uint8_t gutter) const;
  std::string Flattened(const TiledBytes& tiled) const;
  absl::StatusOr<CellLink> Resolve(const Link& link, FieldName field, const char* start,
                                   const char* end) const;
  Link Stated(const CellLink& link) const;
  absl::Status SetLinks(std::span<const Link> links);
  void ListTerrains();

  // In grid_edits.cc.
  absl::Status ValidateRegions(std::span<const Edit> edits) const;
  void EditTerrain(const Edit& edit);
  void EditBarred(std::span<const Edit> edits);
  absl::Status EditLinks(std::span<const Edit> edits);

  const Tiling* tiling_ = nullptr;
  GridHeader header_;
  Levels levels_;
  TiledBytes terrain_;
  std::array<uint32_t, 256> terrain_counts_{};
  std::vector<uint8_t> terrains_;
  std::shared_ptr<const TiledBytes> barred_;
  size_t barred_cells_ = 0;
  std::shared_ptr<const Links> links_;
  MemoryCharge charge_;
};

// INVALID_ARGUMENT, in words that start with `prefix`, unless `movement` is valid on such a map.
absl::Status CheckMovement(absl::string_view prefix, const Movement& movement, const MapKind& kind,
                           double cell_size);

// INVALID_ARGUMENT unless `field` has a byte for each cell.
absl::Status CheckCellBytes(absl::string_view field, size_t bytes, size_t width, size_t height,
                            size_t levels = 1);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_VALUES_GRID_H_
