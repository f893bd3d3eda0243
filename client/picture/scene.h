// What to draw. A scene borrows its map, which must outlive it.

#ifndef PATHFINDER_CLIENT_PICTURE_SCENE_H_
#define PATHFINDER_CLIENT_PICTURE_SCENE_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "client/formats/grid_map.h"

namespace pathfinder::picture {

struct Cell {
  int x = 0;
  int y = 0;

  friend bool operator==(Cell, Cell) = default;
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  bool Contains(Cell cell) const {
    return cell.x >= x && cell.y >= y && int64_t{cell.x} - x < width &&
           int64_t{cell.y} - y < height;
  }

  template <typename Visit>
  void ForEachCell(Visit visit) const {
    for (int row = y; row < y + height; ++row) {
      for (int column = x; column < x + width; ++column) visit(Cell{column, row});
    }
  }
};

Rect Intersection(const Rect& a, const Rect& b);

// `rect`, which lies in `map`, grown about its centre towards the given size as the map allows.
Rect Widened(const Rect& rect, int width, int height, const formats::GridMap& map);

struct ReachedCell {
  Cell cell;
  double cost = 0;
};

struct FlowField {
  static constexpr uint8_t kGoal = 8;
  static constexpr uint8_t kNoPath = 255;

  uint8_t At(Cell cell) const;

  Rect region;
  std::string directions;  // As in the API: 0 to 7 a step, 8 a goal, 255 no path.
};

// Any of the answers may be left empty, and cells outside the map are ignored.
struct GridScene {
  // Its movement says which terrains are walls: append a request's rules to draw what it saw.
  const formats::GridMap* map = nullptr;
  std::vector<Cell> path;  // Joined by straight lines, so any path form will do.
  std::vector<Cell> starts;
  std::vector<Cell> goals;
  std::vector<Cell> marks;  // Cells at fault, such as the one that blocks a line of sight.
  std::vector<Rect> avoid;
  std::vector<ReachedCell> range;
  FlowField flow;
  bool y_up = false;  // Draws row 0 at the bottom, as a robot's map is seen.
};

// The least rectangle that holds the scene's answers; the whole map if it has none.
Rect AnswerBounds(const GridScene& scene);

// The arrays are those of the API's Graph message.
struct GraphScene {
  std::span<const double> x;
  std::span<const double> y;
  std::span<const uint32_t> tails;
  std::span<const uint32_t> heads;
  bool geographic = false;
  std::vector<uint32_t> route;        // Nodes; its ends are marked as start and goal.
  std::vector<uint32_t> range_nodes;  // With `range_costs`, a GetReachable answer.
  std::vector<double> range_costs;
};

}  // namespace pathfinder::picture

#endif  // PATHFINDER_CLIENT_PICTURE_SCENE_H_
