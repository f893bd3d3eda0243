#include "client/formats/tiled/placement.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <utility>

#include "absl/strings/match.h"
#include "client/formats/tiled/tile_data.h"

namespace pathfinder::formats::tiled {
namespace {

template <typename Move>
std::vector<Outline> Moved(std::vector<Outline> outlines, Move move) {
  for (Outline& outline : outlines)
    std::ranges::transform(outline.points, outline.points.begin(), move);
  return outlines;
}

// A tile's shapes or box, flipped, in fractions of the tile's size.
std::vector<Outline> UnitOutlines(const PlacedTile& placed) {
  if (placed.tile->shapes.empty()) return {RoundedBox({1, 1}, {})};
  const Point size = placed.tile->size;
  return Moved(placed.tile->shapes, [&](Point point) {
    point = {point.x / size.x, point.y / size.y};
    if ((placed.gid & kFlippedDiagonally) != 0) std::swap(point.x, point.y);
    if ((placed.gid & kFlippedHorizontally) != 0) point.x = 1 - point.x;
    if ((placed.gid & kFlippedVertically) != 0) point.y = 1 - point.y;
    return point;
  });
}

// The point of a tile object's box that its position gives, in fractions of its size.
Point Anchor(const Document& document, const std::string& alignment) {
  if (alignment.empty() || alignment == "unspecified") return {document.isometric ? 0.5 : 0, 1};
  const auto has = [&](absl::string_view side) { return absl::StrContains(alignment, side); };
  return {has("left") ? 0 : has("right") ? 1 : 0.5, has("top") ? 0 : has("bottom") ? 1 : 0.5};
}

// The shapes of a tile object, in pixels from its position.
std::vector<Outline> TileObjectOutlines(const Document& document, const Object& object) {
  const Tile& tile = *object.tile.tile;
  const Point anchor = Anchor(document, object.tile.tileset->object_alignment);
  const Point size = object.size.x > 0 ? object.size : tile.size;
  const auto from_screen = [&](Point point) {
    if (!document.isometric) return point;
    const double across = point.x * document.tile_size.y / document.tile_size.x;
    return Point{point.y + across, point.y - across};
  };
  // On an isometric map a tile stands upright, on the cell behind the middle of its bottom edge.
  if (document.isometric && tile.shapes.empty()) {
    const Point foot = {(0.5 - anchor.x) * size.x,
                        (1 - anchor.y) * size.y - document.tile_size.y / 2};
    return {Outline{{from_screen(foot)}, true}};
  }
  const Point offset = object.tile.tileset->offset;
  const Point shift = {offset.x / std::max(tile.size.x, 1.0),
                       offset.y / std::max(tile.size.y, 1.0)};
  return Moved(UnitOutlines(object.tile), [&](Point point) {
    return from_screen(
        {(point.x - anchor.x + shift.x) * size.x, (point.y - anchor.y + shift.y) * size.y});
  });
}

// On an isometric map, a layer's offset shows height and moves nothing on the ground.
Point GroundOffset(const Document& document, const Layer& layer) {
  return document.isometric ? Point() : layer.offset;
}

// Tiled's hexagons need not be regular, so the frame stretches regular ones onto their centres.
Frame HexagonFrame(const Document& document) {
  constexpr double kPitch = std::numbers::sqrt3 / 2;
  const bool rows =
      document.layout == Layout::kHexOddRows || document.layout == Layout::kHexEvenRows;
  const Point tile = document.tile_size;
  // Along and across the shifted lines, with halves rounded as the editor rounds them.
  const double along = 2 * std::trunc((rows ? tile.x : tile.y) / 2);
  const double tip = std::trunc(((rows ? tile.y : tile.x) - document.hexagon_side) / 2);
  const double across = tip + document.hexagon_side;
  // The first centre is half a tile in, and the frame puts it two thirds of a line from its origin.
  const double origin = (across + tip) / 2 - across * 2 / 3;
  const double regular = across / kPitch;
  return rows ? Frame{along, 0, origin, 0, regular / along}
              : Frame{regular, origin, 0, 0, along / regular};
}

bool IsOversized(const Document& document, const PlacedTile& placed) {
  const Point size = placed.tile->size;
  return !placed.tileset->drawn_at_grid_size &&
         (size.x > document.tile_size.x || size.y > document.tile_size.y);
}

// Whether a tile's shapes are measured in the pixels of a grid of squares.
bool HasShapesOnSquares(const Document& document, const PlacedTile& placed) {
  return !document.isometric && !IsHexagonal(document.layout) && placed.tile != nullptr &&
         !placed.tile->shapes.empty() && !placed.tileset->drawn_at_grid_size;
}

}  // namespace

Point CellSize(const Document& document) {
  return {document.isometric ? document.tile_size.y : document.tile_size.x, document.tile_size.y};
}

Lattice PixelLattice(const Document& document) {
  const Point cell = CellSize(document);
  const Frame frame = IsHexagonal(document.layout) ? HexagonFrame(document)
                                                   : Frame{cell.x, 0, 0, 0, cell.y / cell.x};
  return Lattice{frame, document.layout}.From(document.bounds.left, document.bounds.top);
}

Point LayerOrigin(const Document& document, const Layer& layer) {
  const Point offset = GroundOffset(document, layer);
  const Point cell = CellSize(document);
  return {offset.x / cell.x - document.bounds.left, offset.y / cell.y - document.bounds.top};
}

bool Overhangs(const Document& document, const PlacedTile& placed) {
  return HasShapesOnSquares(document, placed) && IsOversized(document, placed);
}

Point TileShift(const Document& document, const PlacedTile& placed) {
  return document.isometric || IsOversized(document, placed) ? Point() : placed.tileset->offset;
}

std::pair<int, int> TileSpan(const Document& document, const PlacedTile& placed) {
  if (document.isometric || IsHexagonal(document.layout) || !IsOversized(document, placed))
    return {1, 1};
  const auto cells = [](double share) {
    return static_cast<int>(std::clamp<double>(std::round(share), 1, kMaxGridSide));
  };
  return {cells(placed.tile->size.x / document.tile_size.x),
          cells(placed.tile->size.y / document.tile_size.y)};
}

std::vector<Outline> TileOutlines(const Document& document, const PlacedTile& placed, Point cell) {
  Point size = placed.tile->size;
  if ((placed.gid & kFlippedDiagonally) != 0) std::swap(size.x, size.y);
  const Point offset = placed.tileset->offset;
  // A large tile stands on the bottom left corner of its cell.
  return Moved(UnitOutlines(placed), [&](Point point) {
    return Point{cell.x + (point.x * size.x + offset.x) / document.tile_size.x,
                 cell.y + 1 + ((point.y - 1) * size.y + offset.y) / document.tile_size.y};
  });
}

bool IsFence(const Document& document, const PlacedTile& placed) {
  return HasShapesOnSquares(document, placed) &&
         std::ranges::all_of(TileOutlines(document, placed, {}), [](const Outline& line) {
           return !line.closed && line.points.size() > 1 &&
                  std::ranges::adjacent_find(line.points, std::not_fn(RunsAlongEdge)) ==
                      line.points.end();
         });
}

Point ObjectPosition(const Document& document, const Layer& layer, const Object& object) {
  const Point offset = GroundOffset(document, layer);
  return {offset.x + object.position.x, offset.y + object.position.y};
}

std::vector<Outline> ObjectOutlines(const Document& document, const Layer& layer,
                                    const Object& object) {
  const bool is_tile = object.tile.tile != nullptr;
  if (!is_tile && object.outline.points.empty()) return {};
  const Point position = ObjectPosition(document, layer, object);
  // An object turns on the screen, where an isometric map's axes are skewed.
  const double aspect = document.tile_size.x / document.tile_size.y;
  const auto turn = [&](Point point) {
    if (!document.isometric) return Turned(point, object.rotation);
    const Point screen = Turned({(point.x - point.y) * aspect, point.x + point.y}, object.rotation);
    return Point{(screen.y + screen.x / aspect) / 2, (screen.y - screen.x / aspect) / 2};
  };
  return Moved(is_tile ? TileObjectOutlines(document, object) : std::vector{object.outline},
               [&](Point point) {
                 point = turn(point);
                 return Point{position.x + point.x, position.y + point.y};
               });
}

std::vector<Outline> PixelsToCells(const Document& document, std::vector<Outline> outlines) {
  const Point cell = CellSize(document);
  return Moved(std::move(outlines), [&](Point point) {
    return Point{point.x / cell.x - document.bounds.left, point.y / cell.y - document.bounds.top};
  });
}

}  // namespace pathfinder::formats::tiled
