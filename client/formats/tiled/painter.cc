#include "client/formats/tiled/painter.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "client/formats/cells.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"
#include "client/formats/tiled/centres.h"
#include "client/formats/tiled/doubts.h"
#include "client/formats/tiled/palette.h"
#include "client/formats/tiled/placement.h"
#include "client/formats/tiled/tile_data.h"

namespace pathfinder::formats::tiled {
namespace {

class Painter {
 public:
  Painter(const Document& document, const ReadOptions& options, GridMap blank, Budget& budget)
      : document_(document),
        options_(options),
        hexagonal_(IsHexagonal(document.layout)),
        pixels_(PixelLattice(document)),
        palette_(document, options),
        map_(std::move(blank)),
        doubts_(map_.cells.size()),
        budget_(budget),
        centres_(hexagonal_ ? pixels_ : Lattice(), map_.width, map_.height, budget) {
    map_.layout = pixels_.layout;
  }

  absl::Status PaintLayer(const Layer& layer) {
    layer_ = &layer - document_.layers.data();
    std::unordered_map<uint32_t, Brush> brushes;
    for (const Chunk& chunk : layer.chunks) RETURN_IF_ERROR(PaintChunk(layer, chunk, brushes));
    for (const Object& object : layer.objects) {
      ASSIGN_OR_RETURN(const Brush brush, palette_.BrushFor(layer, object.tile, &object));
      if (!brush.paints()) continue;
      std::vector<Outline> outlines = ObjectOutlines(document_, layer, object);
      if (!hexagonal_) outlines = PixelsToCells(document_, std::move(outlines));
      const size_t marks_before = marks_;
      RETURN_IF_ERROR(PaintOutlines(outlines, brush));
      if ((brush.wall || brush.sides.any()) && marks_ == marks_before) ++idle_shapes_;
    }
    return absl::OkStatus();
  }

  GridFile Finish() && {
    for (size_t i = 0; i < passages_.size(); ++i) {
      if (ClosesEveryEntry(passages_[i])) {
        map_.cells[i] = kWall;
      } else if (passages_[i].any()) {
        SidesAt(i, closed_) |= passages_[i];
      }
    }
    GridFile file;
    file.map = std::move(map_);
    doubts_.Settle(document_, options_, file);
    file.map.barred = BarredSteps(file.map, closed_);
    file.closed_sides = std::move(closed_);
    if (idle_shapes_ > 0) {
      file.warnings.push_back(absl::StrCat("nothing is blocked by ",
                                           Count(idle_shapes_, "wall object"),
                                           ": points, short lines, or outside the map"));
    }
    std::move(palette_).Finish(file);
    return file;
  }

 private:
  // Most maps close no side, and need no memory for them.
  ClosedSides& SidesAt(size_t index, std::vector<ClosedSides>& sides) const {
    sides.resize(map_.cells.size());
    return sides[index];
  }

  void PaintCell(int x, int y, const Brush& brush) {
    ++marks_;
    if (brush.wall) {
      map_.Set(x, y, kWall);
      doubts_.SetBridged(map_.Index(x, y), false);
      return;
    }
    if (map_.At(x, y) == kWall) {
      if (brush.bridge) doubts_.SetBridged(map_.Index(x, y), true);
      if (!brush.bridge || options_.bridges != Reading::kAsOpen) return;
      map_.Set(x, y, kOpen);
    }
    if (brush.obstacle) doubts_.SetObstacle(map_.Index(x, y), layer_);
    if (brush.cost) map_.Set(x, y, *brush.cost);
    if (brush.sides.passage) SidesAt(map_.Index(x, y), passages_) = *brush.sides.passage;
    if (brush.sides.collides != 0) SidesAt(map_.Index(x, y), closed_).entry |= brush.sides.collides;
  }

  absl::Status PaintThinWalls(const Outline& outline) {
    const std::vector<Point>& points = outline.points;
    for (size_t i = outline.closed ? 0 : 1; i < points.size(); ++i) {
      const Point a = points[(i + points.size() - 1) % points.size()];
      if (!hexagonal_ && !RunsAlongEdge(a, points[i])) continue;
      RETURN_IF_ERROR(centres_.ForEachSideCut(a, points[i], [&](int x, int y, int direction) {
        ++marks_;
        SidesAt(map_.Index(x, y), closed_) |= {SideBit(direction), SideBit(direction)};
      }));
    }
    return absl::OkStatus();
  }

  absl::Status PaintSquares(const Outline& outline, const Brush& brush) {
    const auto [highest, lowest] = std::ranges::minmax(outline.points, {}, &Point::y);
    const double rows = std::fmin(lowest.y - highest.y + 2, map_.height);
    absl::Status within_budget =
        budget_.Spend(outline.points.size() * static_cast<size_t>(std::fmax(rows, 1)));
    RETURN_IF_ERROR(within_budget);
    ForEachCoveredRun(outline, {0, 0, map_.width, map_.height}, [&](int y, int from, int to) {
      if (within_budget.ok()) within_budget = budget_.Spend(to - from + 1);
      for (int x = from; x <= to && within_budget.ok(); ++x) PaintCell(x, y, brush);
    });
    return within_budget;
  }

  // Outlines are in cells among squares, and in pixels among hexagons.
  absl::Status PaintOutlines(const std::vector<Outline>& outlines, const Brush& brush) {
    for (const Outline& outline : outlines) {
      const size_t marks_before = marks_;
      if (!hexagonal_) {
        RETURN_IF_ERROR(PaintSquares(outline, brush));
      } else if (outline.closed) {
        RETURN_IF_ERROR(
            centres_.ForEachInside(outline, [&](int x, int y) { PaintCell(x, y, brush); }));
      }
      // A box too thin to cover a cell is a line.
      if (brush.wall && (!outline.closed || marks_ == marks_before)) {
        RETURN_IF_ERROR(PaintThinWalls(outline));
      }
    }
    return absl::OkStatus();
  }

  // Where a tile is drawn, if that is on the map. `x` and `y` are Tiled's own, and `origin` is the
  // layer's.
  std::optional<Place> CellOfTile(const Layer& layer, Point origin, int x, int y,
                                  const PlacedTile& tile) const {
    const Point shift = TileShift(document_, tile);
    if (hexagonal_) {
      const Point centre = pixels_.CentreOf(x - document_.bounds.left, y - document_.bounds.top);
      const Place cell = pixels_.CellAt(
          {centre.x + layer.offset.x + shift.x, centre.y + layer.offset.y + shift.y});
      return map_.Contains(cell.x, cell.y) ? std::optional(cell) : std::nullopt;
    }
    const Point cell = {std::floor(origin.x + x + shift.x / document_.tile_size.x + 0.5),
                        std::floor(origin.y + y + shift.y / document_.tile_size.y + 0.5)};
    if (!(cell.x >= 0 && cell.y >= 0 && cell.x < map_.width && cell.y < map_.height)) {
      return std::nullopt;
    }
    return Place{static_cast<int>(cell.x), static_cast<int>(cell.y)};
  }

  absl::Status MarkTiled(Place cell, const PlacedTile& tile) {
    const auto [columns, rows] = TileSpan(document_, tile);
    const int right = std::min(cell.x + columns, map_.width);
    const int top = std::max(cell.y + 1 - rows, 0);
    for (int y = top; y <= cell.y; ++y) {
      for (int x = cell.x; x < right; ++x) doubts_.SetTiled(map_.Index(x, y));
    }
    return budget_.Spend((right - cell.x) * (cell.y + 1 - top) - 1);
  }

  absl::Status PaintTile(const Layer& layer, Point origin, int x, int y, const Brush& brush) {
    const std::optional<Place> cell = CellOfTile(layer, origin, x, y, brush.tile);
    if (cell) RETURN_IF_ERROR(MarkTiled(*cell, brush.tile));
    const Point corner = {origin.x + x, origin.y + y};
    if (brush.wall && Overhangs(document_, brush.tile)) {
      return PaintOutlines(TileOutlines(document_, brush.tile, corner), brush);
    }
    if (brush.fence) {
      const Point rounded = {std::floor(corner.x + 0.5), std::floor(corner.y + 0.5)};
      return PaintOutlines(TileOutlines(document_, brush.tile, rounded), brush);
    }
    if (cell && brush.paints()) PaintCell(cell->x, cell->y, brush);
    return absl::OkStatus();
  }

  absl::Status PaintChunk(const Layer& layer, const Chunk& chunk,
                          std::unordered_map<uint32_t, Brush>& brushes) {
    constexpr size_t kRememberedBrushes = 1 << 16;
    const size_t width = chunk.box.right - chunk.box.left;
    const size_t count = width * (chunk.box.bottom - chunk.box.top);
    RETURN_IF_ERROR(budget_.Spend(count));
    ASSIGN_OR_RETURN(const std::vector<uint32_t> gids,
                     DecodeTiles(*layer.node, *chunk.data, count));
    const Point origin = LayerOrigin(document_, layer);
    for (size_t i = 0; i < count; ++i) {
      if ((gids[i] & kTileIdMask) == 0) continue;
      if (brushes.size() > kRememberedBrushes) brushes.clear();
      const auto [entry, is_new] = brushes.try_emplace(gids[i]);
      Brush& brush = entry->second;
      if (is_new) {
        ASSIGN_OR_RETURN(brush, palette_.BrushFor(layer, document_.Place(gids[i]), nullptr));
      }
      RETURN_IF_ERROR(PaintTile(layer, origin, chunk.box.left + static_cast<int>(i % width),
                                chunk.box.top + static_cast<int>(i / width), brush));
    }
    return absl::OkStatus();
  }

  const Document& document_;
  const ReadOptions& options_;
  const bool hexagonal_;
  const Lattice pixels_;
  Palette palette_;
  GridMap map_;
  Doubts doubts_;
  Budget& budget_;
  const Centres centres_;
  std::vector<ClosedSides> closed_;    // What adds up.
  std::vector<ClosedSides> passages_;  // What a higher layer replaces.
  size_t marks_ = 0;                   // Cells and sides painted so far.
  size_t idle_shapes_ = 0;
  size_t layer_ = 0;  // The index of the one being painted.
};

}  // namespace

absl::StatusOr<GridFile> Paint(const Document& document, const ReadOptions& options,
                               Budget& budget) {
  const CellBox& bounds = document.bounds;
  ASSIGN_OR_RETURN(GridMap blank,
                   BlankGrid(bounds.right - bounds.left, bounds.bottom - bounds.top));
  Painter painter(document, options, std::move(blank), budget);
  for (const Layer& layer : document.layers) {
    RETURN_IF_ERROR(At("layer " + Quote(layer.names.back()), painter.PaintLayer(layer)));
  }
  return std::move(painter).Finish();
}

}  // namespace pathfinder::formats::tiled
