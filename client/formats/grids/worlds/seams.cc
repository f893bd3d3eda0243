#include "client/formats/grids/worlds/seams.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "client/formats/cells.h"
#include "client/formats/grids/worlds/level_names.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::formats {
namespace {

// A level on its plane.
struct PlacedLevel {
  const GridFile* file = nullptr;
  int level = 0;
  Lattice cells;
  // The box round its cells' centres, and the distance between those each way.
  Point least;
  Point most;
  Point pitch;
};

PlacedLevel LayOnPlane(const GridFile& file, int level) {
  Point offset = file.position->offset;
  if (const auto& isometry = file.editor.isometry) {
    const double across = (offset.x + isometry->apex_x) / isometry->aspect;
    offset = {offset.y + across, offset.y - across};
  }
  Lattice cells = file.editor.pixels;
  cells.frame.origin_x += offset.x;
  cells.frame.origin_y += offset.y;
  const Point first = cells.CentreOf(0, 0);
  const Point further = cells.CentreOf(2, 2);  // Shifted as the first is.
  const Point pitch = {(further.x - first.x) / 2, (further.y - first.y) / 2};
  const Point last = {first.x + (file.map.width - 1) * pitch.x,
                      first.y + (file.map.height - 1) * pitch.y};
  return {&file, level, cells, first, last, pitch};
}

// Between the nearest centres of two levels, in cells: 1 where they touch.
double GapBetween(const PlacedLevel& a, const PlacedLevel& b) {
  const auto along = [&](double Point::* axis) {
    return std::max(a.least.*axis - b.most.*axis, b.least.*axis - a.most.*axis) /
           ((a.pitch.*axis + b.pitch.*axis) / 2);
  };
  return std::max(along(&Point::x), along(&Point::y));
}

ClosedSides ClosedSidesAt(const GridFile& file, const Place& cell) {
  return file.closed_sides.empty() ? ClosedSides()
                                   : file.closed_sides[file.map.Index(cell.x, cell.y)];
}

class SeamFinder {
 public:
  explicit SeamFinder(double step_cost) : step_cost_(step_cost) {}

  void StepAcross(const PlacedLevel& from, const PlacedLevel& to) {
    const GridMap& map = from.file->map;
    for (int y = 0; y < map.height; ++y) {
      const int stride = y == 0 || y == map.height - 1 ? 1 : std::max(map.width - 1, 1);
      for (int x = 0; x < map.width; x += stride) {
        if (map.At(x, y) != kWall) StepFrom(from, {x, y, from.level}, to);
      }
    }
  }

  std::vector<Link> links;

 private:
  void StepFrom(const PlacedLevel& from, const Place& start, const PlacedLevel& to) {
    const GridMap& target = to.file->map;
    for (int direction = 0; direction < kDirectionCount; ++direction) {
      const int x = start.x + kSteps[direction].dx;
      const int y = start.y + kSteps[direction].dy;
      if (from.file->map.Contains(x, y) || !from.cells.HasSide(start.x, start.y, direction))
        continue;
      // Levels half a cell out of line put this on an edge. Leaning opposite ways pairs the same
      // two cells in both directions.
      const double lean = from.level < to.level ? 1e-6 : -1e-6;
      const Point beyond = from.cells.CentreOf(x, y);
      Place end = to.cells.CellAt({beyond.x + lean, beyond.y + lean});
      end.level = to.level;
      if (target.Contains(end.x, end.y) && target.At(end.x, end.y) != kWall &&
          MayCross(ClosedSidesAt(*from.file, start), direction, ClosedSidesAt(*to.file, end))) {
        Add({0, start, end, step_cost_, target.At(end.x, end.y)});
      }
    }
  }

  void Add(const Link& link) {
    const auto back = index_of_.find({link.end, link.start});
    if (back != index_of_.end() && links[back->second].terrain == link.terrain) {
      links[back->second].two_way = true;
    } else if (index_of_.emplace(std::pair(link.start, link.end), links.size()).second) {
      links.push_back(link);
    }
  }

  double step_cost_;
  std::map<std::pair<Place, Place>, size_t> index_of_;
};

}  // namespace

absl::StatusOr<FoundLinks> FindSeams(const std::vector<GridFile>& levels, double step_cost) {
  constexpr double kLeastGap = 0.5;
  constexpr double kGreatestGap = 2;
  constexpr size_t kMaxPairs = 100'000;
  std::map<std::string, std::vector<PlacedLevel>> planes;
  for (int level = 0; level < std::ssize(levels); ++level) {
    const GridFile& file = levels[level];
    if (file.position) planes[file.position->plane].push_back(LayOnPlane(file, level));
  }
  SeamFinder finder(step_cost);
  std::vector<std::string> overlaps;
  size_t pairs = 0;
  for (const auto& [name, plane] : planes) {
    for (auto a = plane.begin(); a != plane.end(); ++a) {
      for (auto b = a + 1; b != plane.end(); ++b) {
        const double gap = GapBetween(*a, *b);
        if (!(gap < kGreatestGap)) continue;
        if (++pairs > kMaxPairs) {
          return Invalid("more than ", kMaxPairs, " pairs of levels meet; pass --no-join");
        }
        if (gap < kLeastGap) {
          overlaps.push_back(
              absl::StrCat(LabelOf(a->file->sources[0]), " with ", LabelOf(b->file->sources[0])));
          continue;
        }
        finder.StepAcross(*a, *b);
        finder.StepAcross(*b, *a);
        RETURN_IF_ERROR(At("where levels touch", CheckLinkCount(finder.links.size())));
      }
    }
  }
  FoundLinks found;
  found.links = std::move(finder.links);
  if (!found.links.empty()) {
    found.notes.push_back(Count(found.links.size(), "link") + " where levels touch");
  }
  if (!overlaps.empty()) {
    found.warnings.push_back(absl::StrCat("did not join ", Count(overlaps.size(), "pair"),
                                          " of levels that overlap: ", ListSome(overlaps)));
  }
  return found;
}

}  // namespace pathfinder::formats
