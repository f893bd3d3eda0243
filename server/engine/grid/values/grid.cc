#include "server/engine/grid/values/grid.h"

#include <algorithm>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"

namespace pathfinder {
namespace {

absl::Status ValidateFrame(const Frame& frame) {
  if (frame.cell_size != 0) {
    RETURN_IF_ERROR(
        CheckRange("grid.frame.cell_size", frame.cell_size, 1 / kMaxCoordinate, kMaxCoordinate));
  }
  RETURN_IF_ERROR(
      CheckRange("grid.frame.origin.x", frame.origin.x, -kMaxCoordinate, kMaxCoordinate));
  RETURN_IF_ERROR(
      CheckRange("grid.frame.origin.y", frame.origin.y, -kMaxCoordinate, kMaxCoordinate));
  return CheckFinite("grid.frame.yaw", frame.yaw);
}

absl::Status CheckCellBytes(absl::string_view field, size_t bytes, size_t width, size_t height) {
  if (bytes == width * height) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("%s has %d bytes; width %d and height %d need %d", field, bytes, width,
                      height, width * height));
}

absl::Status ValidateEdits(std::span<const Edit> edits, const Box& bounds) {
  RETURN_IF_ERROR(CheckCount("edits", edits.size(), 0, kMaxListLength));
  int64_t area = 0;
  for (size_t i = 0; i < edits.size(); ++i) {
    const Rect& region = edits[i].region;
    const std::string field = absl::StrCat("edits[", i, "]");
    RETURN_IF_ERROR(CheckInside(field + ".region", region, bounds));
    if (const auto* cells = std::get_if<std::string>(&edits[i].content)) {
      RETURN_IF_ERROR(CheckCellBytes(field + ".cells", cells->size(), region.width, region.height));
    } else {
      RETURN_IF_ERROR(CheckRange(field + ".terrain", std::get<uint32_t>(edits[i].content), 0, 255));
    }
    area += bounds.Clip(region).area();
  }
  if (area <= 2 * bounds.area()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("edits cover %d cells; allowed: twice the map, %d", area, 2 * bounds.area()));
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Grid>> Grid::Create(GridHeader header, absl::string_view cells,
                                                         std::shared_ptr<MemoryMeter> meter) {
  RETURN_IF_ERROR(CheckRange("grid.width", header.width, 1, kMaxGridSide));
  RETURN_IF_ERROR(CheckRange("grid.height", header.height, 1, kMaxGridSide));
  RETURN_IF_ERROR(CheckCellBytes("grid.cells", cells.size(), header.width, header.height));
  RETURN_IF_ERROR(ValidateFrame(header.frame));
  RETURN_IF_ERROR(ValidateMovement(header.movement, header.frame.scale()));

  std::shared_ptr<Grid> grid(new Grid);
  grid->header_ = std::move(header);
  const auto read_row = [&, width = grid->width()](int32_t y, uint8_t* row) {
    std::memcpy(row, &cells[y * width], width);
  };
  grid->terrain_ = TiledBytes(grid->width(), grid->height(), 1, read_row, meter);
  for (const char terrain : cells) ++grid->terrain_counts_[static_cast<uint8_t>(terrain)];
  grid->ListTerrains();
  grid->charge_ = MemoryCharge(std::move(meter), sizeof(Grid));
  return grid;
}

absl::StatusOr<std::shared_ptr<const Grid>> Grid::Edited(std::span<const Edit> edits) const {
  RETURN_IF_ERROR(ValidateEdits(edits, bounds()));
  auto edited = std::make_shared<Grid>(*this);
  for (const Edit& edit : edits) edited->Apply(edit, *this);
  edited->ListTerrains();
  return edited;
}

std::string Grid::Cells() const {
  std::string cells;
  cells.reserve(bounds().area());
  terrain_.AppendTo(cells, bounds());
  return cells;
}

void Grid::Apply(const Edit& edit, const Grid& original) {
  const Box box = bounds().Clip(edit.region);
  const auto* cells = std::get_if<std::string>(&edit.content);
  size_t next = 0;
  for (Cell cell{0, box.top}; cell.y < box.bottom; ++cell.y) {
    for (cell.x = box.left; cell.x < box.right; ++cell.x) {
      const auto terrain =
          static_cast<uint8_t>(cells ? (*cells)[next++] : std::get<uint32_t>(edit.content));
      const uint8_t before = TerrainAt(cell);
      if (terrain == before) continue;
      terrain_.Set(cell, terrain, original.terrain_);
      --terrain_counts_[before];
      ++terrain_counts_[terrain];
    }
  }
}

void Grid::ListTerrains() {
  terrains_.clear();
  for (size_t terrain = 0; terrain < terrain_counts_.size(); ++terrain) {
    if (terrain_counts_[terrain] > 0) terrains_.push_back(static_cast<uint8_t>(terrain));
  }
}

}  // namespace pathfinder
