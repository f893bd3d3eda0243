// What to draw. A scene borrows its map, which must outlive it.

#ifndef PATHFINDER_CLIENT_PICTURE_SCENE_H_
#define PATHFINDER_CLIENT_PICTURE_SCENE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/formats/grid_map.h"
#include "client/picture/geometry.h"

namespace pathfinder::picture {

struct ReachedCell {
  Cell cell;
  double cost = 0;
};

struct FlowField {
  static constexpr uint8_t kGoal = 8;
  static constexpr uint8_t kLink = 9;
  static constexpr uint8_t kNoPath = 255;

  uint8_t At(Cell cell) const;

  Rect region;
  std::string directions;  // As in the API: 0 to 7 a step, 8 a goal, 9 a link, 255 no path.
};

// Any of the answers may be left empty, and cells outside the map are ignored.
struct GridScene {
  // Its movement says what is a wall and how large the agent is: lay a request's over it to draw
  // what that saw.
  const formats::GridMap* map = nullptr;
  std::vector<Cell> path;          // Joined by straight lines, so any path form will do.
  std::vector<size_t> link_steps;  // Where in `path` a link starts, in order.
  std::vector<Cell> starts;
  std::vector<Cell> goals;
  std::vector<Cell> threats;
  std::vector<Cell> places;  // Picked at random.
  std::vector<Cell> marks;   // Cells at fault, such as the one that blocks a line of sight.
  std::vector<Rect> avoid;
  std::vector<Rect> penalties;
  std::vector<ReachedCell> range;
  FlowField flow;
  std::optional<int> level;  // The only one to draw, which the map must have.
  bool y_up = false;         // Draws row 0 at the bottom, as a robot's map is seen.
};

// The levels that the answer visits, in its order, or with no answer all of them.
struct LevelChoice {
  static constexpr size_t kMostDrawn = 16;

  std::vector<int> drawn;
  size_t left_out = 0;
};
LevelChoice ChooseLevels(const GridScene& scene);

// The least rectangle that holds the scene's answers on a level. Empty if it has none there.
Rect AnswerBounds(const GridScene& scene, int level);

// A level, less the wall that pads it to the size of the others where that holds no answer.
Rect ExtentOf(const GridScene& scene, int level);

// The stretches of the path between its links, without places outside the map.
std::vector<std::vector<Cell>> WalksOf(const GridScene& scene);

uint8_t BarredAt(const formats::GridMap& map, Cell cell);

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
  std::vector<uint32_t> places = {};  // Nodes picked at random.
  std::vector<Spot> line = {};        // Drawn instead of `route`, for one that ends between nodes.
};

}  // namespace pathfinder::picture

#endif  // PATHFINDER_CLIENT_PICTURE_SCENE_H_
