#include "client/picture/mesh_picture.h"

#include <algorithm>
#include <cmath>

#include "client/picture/canvas.h"
#include "client/picture/palette.h"

namespace pathfinder::picture {
namespace {

void PaintFloors(const MeshScene& scene, const MeshView& view, Canvas& canvas) {
  constexpr Colour kLowColour = {120, 150, 185};
  constexpr Colour kObstacleColour = {226, 120, 150};
  formats::GridMap terrains;
  terrains.cells = scene.terrain;
  terrains.movement = scene.movement;
  const Palette palette = PaletteFor(terrains);
  const Rect whole = {0, 0, view.width(), view.height()};
  float lowest = INFINITY;
  float highest = -INFINITY;
  whole.ForEachCell([&](Cell at) {
    if (view.At(at.x, at.y).polygon == MeshView::kNoFloor) return;
    lowest = std::min(lowest, view.At(at.x, at.y).height);
    highest = std::max(highest, view.At(at.x, at.y).height);
  });
  // Taller than any slope makes from one pixel to the next.
  const double cliff =
      std::max((highest - lowest) / 20.0, 4 / (view.ToPixels({1, 0}).x - view.ToPixels({0, 0}).x));
  whole.ForEachCell([&](Cell at) {
    const MeshView::Pixel& pixel = view.At(at.x, at.y);
    if (pixel.polygon == MeshView::kNoFloor) return;
    const double depth = highest > lowest ? (highest - pixel.height) / (highest - lowest) : 0;
    Colour colour = pixel.obstructed
                        ? kObstacleColour
                        : Mix(palette[static_cast<uint8_t>(scene.terrain[pixel.polygon])],
                              kLowColour, depth / 2);
    double outline = 0;
    for (const MeshView::Pixel& before :
         {view.At(std::max(at.x - 1, 0), at.y), view.At(at.x, std::max(at.y - 1, 0))}) {
      if (before.polygon == pixel.polygon || before.polygon == MeshView::kNoFloor) continue;
      outline = std::max(outline, std::abs(before.height - pixel.height) > cliff ? 0.9 : 0.15);
    }
    canvas.Blend(at.x, at.y, Mix(colour, kWallColour, outline), 1);
  });
}

// Kept near the picture, since a dash is drawn for each few pixels of a line's length.
Spot PixelsNear(const MeshView& view, const MeshPoint& point) {
  constexpr double kFar = 20'000;
  const Spot spot = view.ToPixels(point.plan);
  return {std::fmin(std::fmax(spot.x, -kFar), kFar), std::fmin(std::fmax(spot.y, -kFar), kFar)};
}

void PaintMeshLinks(const MeshScene& scene, const MeshView& view, Canvas& canvas) {
  const auto is_seen = [&](Spot spot) {
    return spot.x >= 0 && spot.y >= 0 && spot.x < view.width() && spot.y < view.height();
  };
  for (const MeshLink& link : scene.links) {
    const Spot start = PixelsNear(view, link.start);
    const Spot end = PixelsNear(view, link.end);
    if (!is_seen(start) && !is_seen(end)) continue;
    canvas.Dashes(start, end, 2, kLinkColour);
    canvas.Marker(start, 9, kLinkColour);
    link.two_way ? canvas.Marker(end, 9, kLinkColour) : canvas.Ring(end, 5, 2, kLinkColour);
  }
}

}  // namespace

absl::Status WritePng(const MeshScene& scene, const std::filesystem::path& path) {
  constexpr int kLongSidePixels = 1400;
  const MeshView view(scene, kLongSidePixels, kLongSidePixels, 1);
  Canvas canvas(view.width(), view.height(), kWallColour);
  PaintFloors(scene, view, canvas);
  PaintMeshLinks(scene, view, canvas);
  std::vector<Spot> walk;
  for (size_t i = 0; i < scene.path.size(); ++i) {
    walk.push_back(PixelsNear(view, scene.path[i]));
    if (i + 1 < scene.path.size() && !std::ranges::binary_search(scene.link_steps, i)) continue;
    canvas.Route(walk, 5);
    walk.clear();
  }
  const auto mark = [&](const std::vector<MeshPoint>& points, double diameter, Colour colour) {
    for (const MeshPoint& point : points) canvas.Marker(PixelsNear(view, point), diameter, colour);
  };
  mark(scene.places, 12, kPlaceColour);
  mark(scene.goals, 16, kGoalColour);
  mark(scene.starts, 16, kStartColour);
  mark(scene.marks, 16, kMarkColour);
  return canvas.WritePng(path);
}

std::string DrawText(const MeshScene& scene, const Terminal& terminal) {
  constexpr double kCharacterAspect = 2;
  const MeshView view(scene, std::max(terminal.columns, 1), std::max(terminal.rows - 1, 1),
                      kCharacterAspect);
  // Out of the picture, a point is drawn at its edge.
  const auto cell_of = [&](const MeshPoint& point) {
    const Spot spot = view.ToPixels(point.plan);
    return Cell{static_cast<int>(std::fmin(std::fmax(spot.x, 0), view.width() - 1)),
                static_cast<int>(std::fmin(std::fmax(spot.y, 0), view.height() - 1))};
  };
  const auto cells_of = [&](const std::vector<MeshPoint>& points) {
    std::vector<Cell> cells(points.size());
    std::ranges::transform(points, cells.begin(), cell_of);
    return cells;
  };
  const formats::TerrainCosts costs = formats::CostsOf(scene.movement);
  formats::GridMap map;
  map.width = view.width();
  map.height = view.height();
  map.cells.assign(map.Index(0, 0, 1), formats::kWall);
  GridScene grid;
  const Rect whole = {0, 0, map.width, map.height};
  whole.ForEachCell([&](Cell at) {
    const MeshView::Pixel& pixel = view.At(at.x, at.y);
    if (pixel.polygon == MeshView::kNoFloor) return;
    const uint8_t terrain = scene.terrain[pixel.polygon];
    const bool is_blocked = pixel.obstructed || !costs[terrain];
    // Terrain 1 can be open here, and must not look like the lack of a floor.
    const bool is_plain = is_blocked || terrain == formats::kWall || costs[terrain] == 1;
    map.Set(at.x, at.y, is_plain ? formats::kOpen : terrain);
    if (is_blocked) grid.avoid.push_back({at.x, at.y, 1, 1});
  });
  for (const MeshLink& link : scene.links) {
    const auto cell_if_seen = [&](const MeshPoint& end) {
      const Spot spot = PixelsNear(view, end);
      return Cell{static_cast<int>(std::floor(spot.x)), static_cast<int>(std::floor(spot.y))};
    };
    map.links.push_back({.start = cell_if_seen(link.start),
                         .end = cell_if_seen(link.end),
                         .terrain = costs[link.terrain] ? formats::kOpen : formats::kWall,
                         .two_way = link.two_way});
  }
  grid.map = &map;
  grid.path = cells_of(scene.path);
  grid.link_steps = scene.link_steps;
  grid.starts = cells_of(scene.starts);
  grid.goals = cells_of(scene.goals);
  grid.places = cells_of(scene.places);
  grid.marks = cells_of(scene.marks);
  return DrawText(grid, terminal) + view.Caption() + "\n";
}

}  // namespace pathfinder::picture
