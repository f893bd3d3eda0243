// Making one version of a grid from another, and the edits between two.

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/base/status_macros.h"
#include "server/engine/cells/values/grid.h"
#include "server/engine/core/limits.h"

namespace pathfinder {
namespace {

// Calls `visit` with each cell of `box` and its position among them, row by row.
template <typename Visitor>
void ForEachCell(const Box& box, Visitor visit) {
  size_t position = 0;
  for (Cell cell{0, box.top}; cell.y < box.bottom; ++cell.y) {
    for (cell.x = box.left; cell.x < box.right; ++cell.x) visit(cell, position++);
  }
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Grid>> Grid::Edited(std::span<const Edit> edits) const {
  RETURN_IF_ERROR(CheckCount("edits", edits.size(), 0, kMaxListLength));
  RETURN_IF_ERROR(ValidateRegions(edits));
  auto edited = std::make_shared<Grid>(*this);
  RETURN_IF_ERROR(edited->EditLinks(edits));
  for (const Edit& edit : edits) edited->EditTerrain(edit);
  edited->EditBarred(edits);
  edited->ListTerrains();
  return edited;
}

absl::Status Grid::ValidateRegions(std::span<const Edit> edits) const {
  int64_t area = 0;
  for (size_t i = 0; i < edits.size(); ++i) {
    const auto& [region, content] = edits[i];
    if (edits[i].changes_links()) continue;
    const std::string field = absl::StrCat("edits[", i, "]");
    if (!edits[i].Holds<uint32_t, std::string, BarredSteps>()) {
      return absl::InvalidArgumentError(field + edits[i].field() +
                                        " is not supported on this map, which is a grid");
    }
    RETURN_IF_ERROR(CheckLevel({"edits", i, ".region"}, region.level, levels_.count()));
    RETURN_IF_ERROR(CheckInside(field + ".region", region, levels_.size()));
    if (const auto* cells = std::get_if<std::string>(&content)) {
      RETURN_IF_ERROR(CheckCellBytes(field + ".cells", cells->size(), region.width, region.height));
    } else if (const auto* barred = std::get_if<BarredSteps>(&content)) {
      RETURN_IF_ERROR(
          CheckCellBytes(field + ".barred", barred->cells.size(), region.width, region.height));
    } else {
      RETURN_IF_ERROR(CheckRange(field + ".terrain", std::get<uint32_t>(content), 0, 255));
    }
    area += levels_.Clip(region).area();
  }
  if (area <= 2 * cell_count()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("edits cover %d cells; allowed: twice the map, %d", area, 2 * cell_count()));
}

void Grid::EditTerrain(const Edit& edit) {
  const auto* cells = std::get_if<std::string>(&edit.content);
  const auto* fill = std::get_if<uint32_t>(&edit.content);
  if (cells == nullptr && fill == nullptr) return;
  ForEachCell(levels_.Clip(edit.region), [&](Cell cell, size_t position) {
    const auto terrain = static_cast<uint8_t>(cells ? (*cells)[position] : *fill);
    const uint8_t before = TerrainAt(cell);
    if (terrain == before) return;
    terrain_.Set(cell, terrain);
    --terrain_counts_[before];
    ++terrain_counts_[terrain];
  });
}

void Grid::EditBarred(std::span<const Edit> edits) {
  std::shared_ptr<TiledBytes> edited;
  for (const Edit& edit : edits) {
    const auto* barred = std::get_if<BarredSteps>(&edit.content);
    if (barred == nullptr) continue;
    if (barred_ == nullptr) barred_ = std::make_shared<const TiledBytes>(Tiled("", 0));
    if (edited == nullptr) edited = std::make_shared<TiledBytes>(*barred_);
    ForEachCell(levels_.Clip(edit.region), [&](Cell cell, size_t position) {
      const auto bits = static_cast<uint8_t>(barred->cells[position]);
      const uint8_t before = edited->At(cell);
      if (bits == before) return;
      edited->Set(cell, bits);
      barred_cells_ = barred_cells_ + (bits != 0) - (before != 0);
    });
  }
  if (edited != nullptr) barred_ = std::move(edited);
}

absl::Status Grid::EditLinks(std::span<const Edit> edits) {
  const std::vector<CellLink>& before = links_->all();
  std::map<uint32_t, std::optional<CellLink>> changed;
  const auto exists = [&](uint32_t id) {
    return changed.contains(id) ? changed[id].has_value()
                                : std::ranges::binary_search(before, id, {}, &CellLink::id);
  };
  // The limit holds after each edit, so that a log can be replayed in any parts.
  size_t count = before.size();
  for (size_t i = 0; i < edits.size(); ++i) {
    if (const auto* link = std::get_if<Link>(&edits[i].content)) {
      if (!exists(link->id) && ++count > kMaxLinks) {
        return CheckCount(absl::StrCat("after edits[", i, "], grid.links"), count, 0, kMaxLinks);
      }
      ASSIGN_OR_RETURN(changed[link->id], Resolve(*link, {"edits", i, ".put_link"},
                                                  ".put_link.start", ".put_link.end"));
    } else if (const auto* removal = std::get_if<LinkRemoval>(&edits[i].content)) {
      if (!exists(removal->id)) {
        return absl::InvalidArgumentError(absl::StrFormat(
            "edits[%d].remove_link is %d; allowed: the ID of a link that the map has", i,
            removal->id));
      }
      changed[removal->id].reset();
      --count;
    }
  }
  if (changed.empty()) return absl::OkStatus();
  std::vector<CellLink> after = before;
  std::erase_if(after, [&](const CellLink& link) { return changed.contains(link.id); });

  for (const auto& [id, link] : changed) {
    if (link) after.push_back(*link);
  }

  std::ranges::sort(after, {}, &CellLink::id);
  links_ = std::make_shared<const Links>(std::move(after), meter());
  return absl::OkStatus();
}

std::optional<std::vector<Edit>> Grid::EditsFrom(const Grid& other) const {
  if (other.tiling_ != tiling_ || other.header_ != header_) return std::nullopt;
  std::vector<Edit> edits;
  const auto add_regions = [&](const std::vector<Box>& tiles, auto content_of) {
    for (const Box& tile : tiles) {
      levels_.ForEachIn(tile, [&](uint32_t level, const Box& part) {
        const Cell corner = Cell{part.left, part.top} - levels_.OriginOf(level);
        edits.push_back({{corner.x, corner.y, static_cast<uint32_t>(part.width()),
                          static_cast<uint32_t>(part.height()), level},
                         content_of(part)});
      });
    }
  };
  add_regions(terrain_.ChangesFrom(other.terrain_), [&](const Box& part) {
    std::string cells;
    terrain_.AppendTo(cells, part);
    return cells;
  });
  add_regions(BarredChangesFrom(other), [&](const Box& part) {
    BarredSteps barred;
    ForEachCell(part, [&](Cell cell, size_t /*position*/) {
      barred.cells += static_cast<char>(BarredAt(cell));
    });
    return barred;
  });
  // Removals first, so that the limit on links holds all the way.
  for (const CellLink& link : other.links_->all()) {
    if (!std::ranges::binary_search(links_->all(), link.id, {}, &CellLink::id))
      edits.push_back({{}, LinkRemoval{link.id}});
  }
  for (const CellLink& link : links_->all()) {
    if (!other.links_->Contains(link)) edits.push_back({{}, Stated(link)});
  }
  return edits;
}

}  // namespace pathfinder
