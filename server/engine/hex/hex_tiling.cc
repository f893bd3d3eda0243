#include "server/engine/hex/hex_tiling.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "server/engine/hex/axial.h"
#include "server/engine/hex/jump_search.h"
#include "server/engine/hex/segment.h"

namespace pathfinder {

namespace hexagons {
namespace {

constexpr double kRowHeight = std::numbers::sqrt3 / 2;

std::array<uint8_t, 4> NeighboursByParity(const Lattice& lattice) {
  std::array<uint8_t, 4> neighbours{};
  for (int32_t parity = 0; parity < 4; ++parity) {
    const Cell cell = {parity % 2, parity / 2};
    for (const Axial step : kSteps)
      neighbours[parity] |= 1 << DirectionOf(lattice.ToCell(lattice.ToAxial(cell) + step) - cell);
  }
  return neighbours;
}

// -1 if `square` is negative.
int32_t WholeRoot(double square, double plus = 0) {
  return square < 0 ? -1 : static_cast<int32_t>(std::floor(std::sqrt(square) + plus));
}

// The map's bounding box has its corner at the origin.
class Hexagons final : public Tiling {
 public:
  explicit Hexagons(Stagger stagger)
      : Tiling(kHexKind, static_cast<uint32_t>(stagger), NeighboursByParity(Lattice(stagger))),
        lattice_(stagger),
        sides_(lattice_) {}

  // The nearest centre is in one of the two rows on either side.
  Cell CellAt(Point point) const override {
    const Point at = lattice_.InRows(point);
    const auto nearest_in = [&](int32_t row) {
      return lattice_.InRows(
          Cell{static_cast<int32_t>(std::floor(at.x - 0.5 * lattice_.ShiftOf(row))), row});
    };
    const auto distance = [&](Cell cell) {
      return std::hypot(CentreOf(cell).x - point.x, CentreOf(cell).y - point.y);
    };
    const auto above =
        static_cast<int32_t>(std::floor((at.y - std::numbers::inv_sqrt3) / kRowHeight));
    return std::ranges::min(nearest_in(above), nearest_in(above + 1), {}, distance);
  }

  Point CentreOf(Cell cell) const override {
    const Cell at = lattice_.InRows(cell);
    return lattice_.InRows(Point{at.x + 0.5 + 0.5 * lattice_.ShiftOf(at.y),
                                 at.y * kRowHeight + std::numbers::inv_sqrt3});
  }

  int64_t SquaredDistance(Cell a, Cell b) const override {
    const Axial between = lattice_.ToAxial(b) - lattice_.ToAxial(a);
    return TwiceDot(between, between) / 2;
  }

  // A cell may lie half a cell off the line of the centre's own.
  RowReach ReachInRow(int64_t squared_radius, int32_t dy) const override {
    const auto square = static_cast<double>(squared_radius);
    if (!lattice_.by_columns())
      return {WholeRoot(square - 0.75 * dy * dy, -0.5), WholeRoot(square - 0.75 * dy * dy, 0.5)};
    const auto across = [&](double down) { return WholeRoot((square - down * down) * 4 / 3); };
    return {across(std::abs(dy) + 0.5), across(std::max(std::abs(dy) - 0.5, 0.0))};
  }

  // Cube coordinates, whose plane is at right angles to (1,1,1).
  Vector3 Embed(Cell cell, double height) const override {
    const auto [q, r] = lattice_.ToAxial(cell);
    return {height + q, height + r, height - q - r};
  }

  // In half cells along a row, a step goes two, or one and into the next row.
  double CostAcross(const Metric& steps, Cell cell, const Box& box) const override {
    const Cell at = lattice_.InRows(cell);
    const Box goals = lattice_.by_columns() ? box.Transposed() : box;
    const bool one_row = goals.height() == 1;
    const int32_t first = 2 * goals.left + (one_row ? lattice_.ShiftOf(goals.top) : 0);
    const int32_t last = 2 * (goals.right - 1) + (one_row ? lattice_.ShiftOf(goals.top) : 1);
    const int32_t here = 2 * at.x + lattice_.ShiftOf(at.y);
    const int32_t halves = std::max({first - here, here - last, 0});
    const int32_t rows = std::max({goals.top - at.y, at.y + 1 - goals.bottom, 0});
    return std::max(2 * rows, rows + halves) * steps.straight / 2;
  }

  std::optional<uint8_t> DirectionInLine(Cell from, Cell to) const override {
    const Axial start = lattice_.ToAxial(from);
    const Axial between = lattice_.ToAxial(to) - start;
    const auto* step =
        std::ranges::find(kSteps, between, [&](Axial one) { return one * StepsIn(between); });
    if (step == kSteps.end()) return std::nullopt;
    return DirectionOf(lattice_.ToCell(start + *step) - from);
  }

  std::optional<Cell> FirstWallOn(GridView& view, Cell from, Cell to,
                                  LastCell last) const override {
    return hexagons::FirstWallOn(lattice_, view, from, to, last);
  }
  double PriceOf(GridView& view, Cell from, Cell to) const override {
    return hexagons::PriceOf(lattice_, view, from, to);
  }

  Turns Bends(Turns route) const override {
    Turns bends = {route.front()};
    Axial last_step;
    for (size_t i = 1; i < route.size(); ++i) {
      for (Cell cell = route[i - 1]; cell != route[i];) {
        const Cell next = cell + StepToward(cell, route[i]);
        const Axial step = lattice_.ToAxial(next) - lattice_.ToAxial(cell);
        if (std::exchange(last_step, step) == step) bends.pop_back();
        bends.push_back(cell = next);
      }
    }
    return bends;
  }

  bool SearchQuickly(GridQuery& query, const GridSearch& search, std::span<const Goal> rim,
                     GridRoute& route) const override {
    return SearchByJumps(sides_, query, search, rim, route);
  }

 private:
  const Lattice lattice_;
  const Sides sides_;
};

const std::array<const Tiling*, 4>& AllTilings() {
  static const std::array kHexagons = {Hexagons(Stagger::kOddRows), Hexagons(Stagger::kEvenRows),
                                       Hexagons(Stagger::kOddColumns),
                                       Hexagons(Stagger::kEvenColumns)};
  static const std::array<const Tiling*, 4> kTilings = {&kHexagons[0], &kHexagons[1], &kHexagons[2],
                                                        &kHexagons[3]};
  return kTilings;
}

}  // namespace
}  // namespace hexagons

const Tiling& HexTiling(Stagger stagger) {
  return *hexagons::AllTilings()[static_cast<size_t>(stagger)];
}

constinit const MapKind kHexKind = {
    .name = "grid of hexagons",
    .stored_as = 3,
    .options = kCellOptions,
    .decode =
        [](absl::string_view fields, const std::shared_ptr<MemoryMeter>& meter) {
          return GridMap::Decode(hexagons::AllTilings(), fields, meter);
        },
};

}  // namespace pathfinder
