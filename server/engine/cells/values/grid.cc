#include "server/engine/cells/values/grid.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"

namespace pathfinder {
namespace {

constexpr uint8_t kWallTerrain = 1;

absl::Status ValidateFrame(const Frame& frame) {
  if (frame.cell_size != 0) {
    RETURN_IF_ERROR(
        CheckRange("grid.frame.cell_size", frame.cell_size, 1 / kMaxCoordinate, kMaxCoordinate));
  }
  RETURN_IF_ERROR(
      CheckRange("grid.frame.origin.x", frame.origin.x, -kMaxCoordinate, kMaxCoordinate));
  RETURN_IF_ERROR(
      CheckRange("grid.frame.origin.y", frame.origin.y, -kMaxCoordinate, kMaxCoordinate));
  if (frame.y_scale != 0)
    RETURN_IF_ERROR(CheckRange("grid.frame.y_scale", frame.y_scale, 0.001, 1000));
  return CheckFinite("grid.frame.yaw", frame.yaw);
}

absl::Status ValidateGrid(const GridData& data, const MapKind& kind) {
  const auto& [width, height, frame, movement, levels, prepared] = data.header;
  RETURN_IF_ERROR(CheckRange("grid.width", width, 1, kMaxGridSide));
  RETURN_IF_ERROR(CheckRange("grid.height", height, 1, kMaxGridSide));
  const size_t max_levels = std::min<size_t>(kMaxLevels, kMaxGridCells / width / height);
  RETURN_IF_ERROR(CheckRange("grid.levels, at this width and height,", levels, 1, max_levels));
  RETURN_IF_ERROR(CheckCellBytes("grid.cells", data.cells.size(), width, height, levels));
  if (!data.barred.empty())
    RETURN_IF_ERROR(CheckCellBytes("grid.barred", data.barred.size(), width, height, levels));
  RETURN_IF_ERROR(CheckCount("grid.links", data.links.size(), 0, kMaxLinks));
  RETURN_IF_ERROR(ValidateFrame(frame));
  RETURN_IF_ERROR(CheckMovement("", movement, kind, frame.scale()));
  RETURN_IF_ERROR(CheckCount("grid.prepared_movements", prepared.size(), 0, kMaxPreparedMovements));
  for (size_t i = 0; i < prepared.size(); ++i) {
    RETURN_IF_ERROR(CheckMovement(absl::StrCat("grid.prepared_movements[", i, "]: "), prepared[i],
                                  kind, frame.scale()));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckMovement(absl::string_view prefix, const Movement& movement, const MapKind& kind,
                           double cell_size) {
  absl::Status status = OptionsOf(movement).CheckSupportedBy(kind);
  status.Update(ValidateMovement(movement, cell_size));
  return status.ok() ? status : absl::InvalidArgumentError(absl::StrCat(prefix, status.message()));
}

absl::Status CheckCellBytes(absl::string_view field, size_t bytes, size_t width, size_t height,
                            size_t levels) {
  if (bytes == width * height * levels) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat(
      "%s has %d bytes; width %d and height %d%s need %d", field, bytes, width, height,
      levels == 1 ? "" : absl::StrCat(" on ", levels, " levels"), width * height * levels));
}

absl::StatusOr<std::shared_ptr<const Grid>> Grid::Create(const Tiling& tiling, GridData data,
                                                         std::shared_ptr<MemoryMeter> meter) {
  RETURN_IF_ERROR(ValidateGrid(data, tiling.kind()));
  std::shared_ptr<Grid> grid(new Grid);
  grid->tiling_ = &tiling;
  grid->levels_ = Levels(data.header.width, data.header.height, data.header.levels);
  grid->header_ = std::move(data.header);
  grid->charge_ = MemoryCharge(std::move(meter), sizeof(Grid));
  RETURN_IF_ERROR(grid->SetLinks(data.links));
  grid->terrain_ = grid->Tiled(data.cells, kWallTerrain);
  for (const char terrain : data.cells) ++grid->terrain_counts_[static_cast<uint8_t>(terrain)];
  grid->ListTerrains();
  grid->barred_cells_ = data.barred.size() - std::ranges::count(data.barred, 0);
  if (grid->barred_cells_ > 0)
    grid->barred_ = std::make_shared<const TiledBytes>(grid->Tiled(data.barred, 0));
  return grid;
}

std::vector<Box> Grid::BarredChangesFrom(const Grid& other) const {
  if (barred_ == other.barred_) return {};
  if (barred_ && other.barred_) return barred_->ChangesFrom(*other.barred_);
  return (barred_ ? barred_ : other.barred_)->NonZeroTiles();
}

std::vector<Link> Grid::LinkList() const {
  std::vector<Link> links;
  links.reserve(links_->all().size());
  for (const CellLink& link : links_->all()) links.push_back(Stated(link));
  return links;
}

absl::StatusOr<Cell> Grid::Locate(const FieldName& field, const Location& location,
                                  double offset) const {
  RETURN_IF_ERROR(CheckLevel(field, location.level, levels_.count()));
  RETURN_IF_ERROR(CheckNoZ(field, location));
  const Box& size = levels_.size();
  const Cell origin = location.level == 0 ? Cell() : levels_.OriginOf(location.level);
  if (const auto* cell = std::get_if<Cell>(&location)) {
    if (size.Contains(*cell)) return origin + *cell;
    return absl::InvalidArgumentError(absl::StrFormat(
        "%s is cell (%d,%d); allowed: a cell inside the map, of width %d and height %d",
        field.ToString(), cell->x, cell->y, size.width(), size.height()));
  }
  const auto* point = std::get_if<Point>(&location);
  if (point == nullptr) {
    return absl::InvalidArgumentError(
        absl::StrFormat("%s is node %d; allowed on a grid: a cell or a point", field.ToString(),
                        std::get<NodeId>(location)));
  }
  const FrameTransform transform(header_.frame);
  // 0.3 m is the edge of cell 3 on cells of 0.1 m, however the division rounds.
  const Point rounded = transform.ToGrid(*point);
  const Point at = {rounded.x + 1e-9, rounded.y + 1e-9};
  if (std::abs(at.x) < 1e6 && std::abs(at.y) < 1e6 && size.Contains(tiling_->CellAt(at))) {
    const Cell cell = tiling_->CellAt({at.x - offset, at.y - offset});
    // Farther off, it would be on another level.
    return levels_.count() == 1 ? cell : origin + Cell{std::max(cell.x, -1), std::max(cell.y, -1)};
  }
  const Point centre = tiling_->CentreOf({size.right - 1, size.bottom - 1});
  const Point first = transform.ToWorld({0, 0});
  const Point last = transform.ToWorld({centre.x + 0.5, centre.y + 0.5});
  return absl::InvalidArgumentError(absl::StrFormat(
      "%s is point (%.9g,%.9g), outside the map; allowed: a point between its corners (%.9g,%.9g) "
      "and (%.9g,%.9g), which span width %d and height %d",
      field.ToString(), point->x, point->y, first.x, first.y, last.x, last.y, size.width(),
      size.height()));
}

size_t Grid::BytesSharedWith(const Grid& other) const {
  size_t bytes = this == &other ? charge_.bytes() + terrain_.memory_bytes()
                                : terrain_.BytesSharedWith(other.terrain_);
  if (barred_ && other.barred_) {
    bytes += barred_ == other.barred_ ? barred_->memory_bytes()
                                      : barred_->BytesSharedWith(*other.barred_);
  }
  return bytes + (links_ == other.links_ ? links_->bytes() : 0);
}

// Empty `bytes` leave the filler everywhere.
TiledBytes Grid::Tiled(absl::string_view bytes, uint8_t gutter) const {
  const Box& size = levels_.size();
  const auto read_row = [&](int32_t y, uint8_t* row) {
    if (bytes.empty()) return;
    levels_.ForEachIn({0, y, width(), y + 1}, [&](uint32_t level, const Box& part) {
      const int32_t own_y = y - levels_.OriginOf(level).y;
      std::memcpy(row + part.left, &bytes[level * size.area() + own_y * size.width()],
                  size.width());
    });
  };
  return {width(), height(), gutter, read_row, meter()};
}

std::string Grid::Flattened(const TiledBytes& tiled) const {
  std::string bytes;
  bytes.reserve(cell_count());
  for (uint32_t level = 0; level < levels_.count(); ++level)
    tiled.AppendTo(bytes, levels_.BoxOf(level));
  return bytes;
}

// `start` and `end` are the parts of `field` that hold the link's ends.
absl::StatusOr<CellLink> Grid::Resolve(const Link& link, FieldName field, const char* start,
                                       const char* end) const {
  ASSIGN_OR_RETURN(const Cell from, Locate({field.name, field.item, start}, link.start));
  ASSIGN_OR_RETURN(const Cell to, Locate({field.name, field.item, end}, link.end));
  if (link.cost != 0 && !(link.cost >= kMinCost && link.cost <= kMaxEdgeCost)) {
    return absl::InvalidArgumentError(absl::StrFormat("%s.cost is %.13g; allowed: 0, or %g to %g",
                                                      field.ToString(), link.cost, kMinCost,
                                                      kMaxEdgeCost));
  }
  if (link.terrain > 255) return CheckRange(field.ToString() + ".terrain", link.terrain, 0, 255);
  return CellLink{link.id,      NodeAt(from),       NodeAt(to), static_cast<uint8_t>(link.terrain),
                  link.two_way, std::abs(link.cost)};
}

Link Grid::Stated(const CellLink& link) const {
  return {link.id,
          levels_.LocationOf(CellOf(link.start)),
          levels_.LocationOf(CellOf(link.end)),
          link.cost,
          link.terrain,
          link.two_way};
}

absl::Status Grid::SetLinks(std::span<const Link> links) {
  std::vector<CellLink> resolved(links.size());
  for (size_t i = 0; i < links.size(); ++i) {
    ASSIGN_OR_RETURN(resolved[i], Resolve(links[i], {"grid.links", i}, ".start", ".end"));
  }
  std::ranges::sort(resolved, {}, &CellLink::id);
  if (const auto twice = std::ranges::adjacent_find(resolved, {}, &CellLink::id);
      twice != resolved.end()) {
    const auto first = std::ranges::find(links, twice->id, &Link::id);
    return absl::InvalidArgumentError(absl::StrFormat(
        "grid.links[%d].id is %d, which grid.links[%d] has too; allowed: an ID of its own for each "
        "link",
        std::ranges::find(first + 1, links.end(), twice->id, &Link::id) - links.begin(), twice->id,
        first - links.begin()));
  }
  links_ = std::make_shared<const Links>(std::move(resolved), meter());
  return absl::OkStatus();
}

void Grid::ListTerrains() {
  terrains_ = links_->terrains();
  for (size_t terrain = 0; terrain < terrain_counts_.size(); ++terrain) {
    if (terrain_counts_[terrain] > 0) terrains_.push_back(static_cast<uint8_t>(terrain));
  }
  std::ranges::sort(terrains_);
  terrains_.erase(std::unique(terrains_.begin(), terrains_.end()), terrains_.end());
}

}  // namespace pathfinder
