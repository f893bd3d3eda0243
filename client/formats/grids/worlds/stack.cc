#include "client/formats/grids/worlds/stack.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>

#include "absl/strings/str_join.h"
#include "client/formats/cells.h"
#include "client/formats/grids/worlds/level_names.h"
#include "client/formats/grids/worlds/terrains.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::formats {
namespace {

// The level's cells, numbered as the stack's are.
Lattice LatticeOnStack(const GridFile& level, const GridFile& stack) {
  return Lattice{level.map.frame, level.map.layout}.From(stack.editor.left - level.editor.left,
                                                         stack.editor.top - level.editor.top);
}

bool PlaceCellsAlike(const Lattice& a, const Lattice& b) {
  return std::ranges::all_of(std::array{Step{0, 0}, Step{1, 0}, Step{0, 1}}, [&](Step cell) {
    const Point in_a = a.CentreOf(cell.dx, cell.dy);
    const Point in_b = b.CentreOf(cell.dx, cell.dy);
    return std::hypot(in_a.x - in_b.x, in_a.y - in_b.y) <= 1e-6 * a.cell_size();
  });
}

Movement WithoutTerrain(Movement movement) {
  movement.terrain.clear();
  return movement;
}

absl::Status SetExtent(const std::vector<GridFile>& levels, GridFile& stack) {
  int left = levels[0].editor.left;
  int top = levels[0].editor.top;
  int right = left;
  int bottom = top;
  for (const GridFile& level : levels) {
    left = std::min(left, level.editor.left);
    top = std::min(top, level.editor.top);
    right = std::max(right, level.editor.left + level.map.width);
    bottom = std::max(bottom, level.editor.top + level.map.height);
  }
  RETURN_IF_ERROR(CheckGridSize(right - left, bottom - top, std::ssize(levels)));
  stack.editor = {left, top};
  stack.map.width = right - left;
  stack.map.height = bottom - top;
  stack.map.levels = static_cast<int>(levels.size());
  return absl::OkStatus();
}

// The first level gives what all must share.
absl::Status ShareFrameAndMovement(std::vector<GridFile>& levels, GridFile& stack) {
  const Lattice shared = LatticeOnStack(levels[0], stack);
  const std::string first = LabelOf(levels[0].sources[0]);
  stack.map.frame = shared.frame;
  stack.map.layout = shared.layout;
  stack.map.movement = WithoutTerrain(levels[0].map.movement);
  for (GridFile& level : levels) {
    const Lattice own = LatticeOnStack(level, stack);
    if (own.layout != shared.layout && (IsHexagonal(own.layout) || IsHexagonal(shared.layout))) {
      return Invalid(level.sources[0].file.string(), ": its cells are not laid out like those of ",
                     first, ", and all levels share one layout");
    }
    if (!PlaceCellsAlike(own, shared)) {
      level.warnings.push_back("its cell size or origin is lost: points follow " + first);
    }
    if (WithoutTerrain(level.map.movement) != stack.map.movement) {
      level.warnings.push_back("its movement is lost: the map has that of " + first);
    }
  }
  ASSIGN_OR_RETURN(stack.map.movement.terrain, UnifyTerrains(levels));
  return absl::OkStatus();
}

void GatherPreparedMovements(std::vector<GridFile>& levels, std::vector<Movement>& all) {
  constexpr size_t kMostPrepared = 8;  // The API's limit.
  for (GridFile& level : levels) {
    size_t lost = 0;
    for (const Movement& movement : level.map.prepared_movements) {
      if (std::ranges::count(all, movement) > 0) continue;
      if (all.size() < kMostPrepared) {
        all.push_back(movement);
      } else {
        ++lost;
      }
    }
    if (lost == 0) continue;
    level.warnings.push_back(absl::StrCat("left out ", Count(lost, "prepared movement"),
                                          ": a map may have ", kMostPrepared));
  }
}

void CopyCells(const GridFile& level, int index, GridFile& stack) {
  const GridMap& from = level.map;
  GridMap& to = stack.map;
  const Place corner = PlaceOnStack({}, level, stack);
  if (!from.barred.empty()) to.barred.resize(to.cells.size());
  for (int y = 0; y < from.height; ++y) {
    const size_t start = to.Index(corner.x, corner.y + y, index);
    from.cells.copy(&to.cells[start], from.width, from.Index(0, y));
    if (!from.barred.empty()) from.barred.copy(&to.barred[start], from.width, from.Index(0, y));
  }
}

// Says each thing once, with the levels that it is about unless that is all of them.
std::vector<std::string> GatherRemarks(const std::vector<GridFile>& levels,
                                       std::vector<std::string> GridFile::* remarks) {
  constexpr size_t kMostLines = 12;
  std::vector<std::string> lines;
  std::map<std::string, std::vector<std::string>> labels;
  for (const GridFile& level : levels) {
    for (const std::string& remark : level.*remarks) {
      if (!labels.contains(remark)) lines.push_back(remark);
      labels[remark].push_back(LabelOf(level.sources[0]));
    }
  }
  for (std::string& line : lines) {
    const std::vector<std::string>& about = labels[line];
    if (about.size() < levels.size()) line = absl::StrCat(ListSome(about), ": ", line);
  }
  if (lines.size() > kMostLines + 1) {
    const size_t more = lines.size() - kMostLines;
    lines.resize(kMostLines);
    lines.push_back(absl::StrCat("and ", more, " more; upload a file alone to see its own"));
  }
  return lines;
}

}  // namespace

absl::StatusOr<GridFile> StackLevels(std::vector<GridFile>& levels) {
  GridFile stack;
  RETURN_IF_ERROR(SetExtent(levels, stack));
  RETURN_IF_ERROR(ShareFrameAndMovement(levels, stack));
  GatherPreparedMovements(levels, stack.map.prepared_movements);
  stack.map.cells.assign(stack.map.Index(0, 0, stack.map.levels), kWall);
  std::vector<std::string> formats;
  for (int index = 0; index < stack.map.levels; ++index) {
    const GridFile& level = levels[index];
    CopyCells(level, index, stack);
    stack.sources.push_back(level.sources[0]);
    stack.terrain_names.insert(level.terrain_names.begin(), level.terrain_names.end());
    if (std::ranges::count(formats, level.format) == 0) formats.push_back(level.format);
  }
  stack.format = absl::StrJoin(formats, " and ");
  stack.notes = GatherRemarks(levels, &GridFile::notes);
  stack.warnings = GatherRemarks(levels, &GridFile::warnings);
  return stack;
}

Place PlaceOnStack(Place own, const GridFile& level, const GridFile& stack) {
  return {own.x + level.editor.left - stack.editor.left,
          own.y + level.editor.top - stack.editor.top, own.level};
}

}  // namespace pathfinder::formats
