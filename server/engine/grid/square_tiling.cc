#include "server/engine/grid/square_tiling.h"

#include <array>
#include <cmath>

#include "server/engine/grid/jumps/jump_graph.h"
#include "server/engine/grid/jumps/jump_search.h"
#include "server/engine/grid/segment.h"
#include "server/engine/grid/straightening.h"

namespace pathfinder {
namespace {

// Cell (x,y) covers [x,x+1) x [y,y+1).
class Squares final : public Tiling {
 public:
  Squares() : Tiling(kGridKind, 0, {0xFF, 0xFF, 0xFF, 0xFF}) {}

  Cell CellAt(Point point) const override {
    return {static_cast<int32_t>(std::floor(point.x)), static_cast<int32_t>(std::floor(point.y))};
  }
  Point CentreOf(Cell cell) const override { return {cell.x + 0.5, cell.y + 0.5}; }
  int64_t SquaredDistance(Cell a, Cell b) const override {
    return pathfinder::SquaredDistance(a, b);
  }

  RowReach ReachInRow(int64_t squared_radius, int32_t dy) const override {
    const int64_t rest = squared_radius - int64_t{dy} * dy;
    const int32_t half = rest < 0 ? -1 : static_cast<int32_t>(std::sqrt(static_cast<double>(rest)));
    return {half, half};
  }

  Vector3 Embed(Cell cell, double height) const override {
    return {1.0 * cell.x, 1.0 * cell.y, height};
  }

  double CostAcross(const Metric& steps, Cell cell, const Box& box) const override {
    return steps.ToBox(cell, box);
  }

  std::optional<uint8_t> DirectionInLine(Cell from, Cell to) const override {
    const auto [dx, dy] = to - from;
    if (dx != 0 && dy != 0 && std::abs(dx) != std::abs(dy)) return std::nullopt;
    return DirectionOf(StepToward(from, to));
  }

  std::optional<Cell> FirstWallOn(GridView& view, Cell from, Cell to,
                                  LastCell last) const override {
    return squares::FirstWallOn(view, from, to, last);
  }
  bool IsSegmentClear(GridView& view, Cell from, Cell to) const override {
    return squares::IsSegmentClear(view, from, to);
  }
  double PriceOf(GridView& view, Cell from, Cell to) const override {
    return squares::PriceOf(view, from, to);
  }
  Turns Straightened(GridView& view, Turns route) const override {
    return squares::Straightened(view, std::move(route));
  }

  std::unique_ptr<const ShortcutTable> BuildShortcuts(GridView& view,
                                                      const CellLandmarks& landmarks,
                                                      size_t max_bytes) const override {
    return CanJump(view) ? JumpGraph::Build(view, landmarks, max_bytes) : nullptr;
  }

  bool SearchQuickly(GridQuery& query, const GridSearch& search, std::span<const Goal> rim,
                     GridRoute& route) const override {
    return SearchByJumps(query, search, rim, route);
  }
};

}  // namespace

const Tiling& SquareTiling() {
  static const Squares kSquares;
  return kSquares;
}

constinit const MapKind kGridKind = {
    .name = "grid",
    .stored_as = 1,
    .options = kCellOptions + OptionSet{Option::kDiagonals, Option::kDiagonalCost,
                                        Option::kAgentSize, Option::kAgentRadius},
    .decode =
        [](absl::string_view fields, const std::shared_ptr<MemoryMeter>& meter) {
          return GridMap::Decode(std::array{&SquareTiling()}, fields, meter);
        },
    .decode_format_1 =
        [](absl::string_view fields, const std::shared_ptr<MemoryMeter>& meter) {
          return GridMap::DecodeFormat1(SquareTiling(), fields, meter);
        },
};

}  // namespace pathfinder
