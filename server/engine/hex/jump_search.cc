// Over open ground a cheapest path needs two sides that lie next to each other, an even one and an
// odd one. It may as well take its even steps first, so a run of odd steps turns only round a wall.
// Such runs are scanned and not queued, and most come to nothing.

#include "server/engine/hex/jump_search.h"

#include <algorithm>
#include <bit>

#include "server/engine/cells/search/grid_estimate.h"
#include "server/engine/core/search/a_star.h"

namespace pathfinder::hexagons {
namespace {

// Each cell that may be a goal is looked for among them.
constexpr size_t kMaxGoalsToJumpTo = 256;

// Keeps a short search on open ground from reading to the edge of the map.
constexpr int32_t kLongestScan = 48;

// By the side through which a run goes on, and the sides that are open: those worth trying next.
constexpr auto kOnwardSides = [] {
  std::array<std::array<uint8_t, 64>, 6> onward{};
  for (int heading = 0; heading < 6; ++heading) {
    const auto turned = [&](int sixths) { return 1U << (heading + sixths + 6) % 6; };
    for (uint32_t open = 0; open < 64; ++open) {
      uint32_t sides = turned(0);
      for (const int turn : {-1, 1}) {
        if (heading % 2 == 0 || (open & turned(2 * turn)) == 0) sides |= turned(turn);
      }
      onward[heading][open] = sides & open;
    }
  }
  return onward;
}();

// The side of `from` that faces `to`, which is in line with it.
int SideToward(const Lattice& lattice, Cell from, Cell to) {
  const auto [q, r] = lattice.ToAxial(to) - lattice.ToAxial(from);
  const Axial step = {(q > 0) - (q < 0), (r > 0) - (r < 0)};
  return static_cast<int>(std::ranges::find(kSteps, step) - kSteps.begin());
}

// The space of even steps, and of odd runs as far as a wall's corner or a cell of `goals`.
class Jumps {
 public:
  Jumps(const Sides& sides, GridView& view, Cell start, const Box& goals)
      : sides_(sides),
        view_(view),
        slots_(view.grid().bounds(), start),
        goals_(goals),
        step_cost_(view.cheapest().straight) {}

  size_t slots() const { return slots_.size(); }
  size_t SlotOf(Node node) const { return slots_.SlotOf(CellOf(node)); }

  template <typename Relax>
  void ForEachSuccessor(Node node, Node parent, Relax relax) {
    const Cell from = CellOf(node);
    const OpenCells& open = view_.OpenIn(Box::Around(from, kLongestScan));
    view_.work().Spend();
    uint32_t onward = sides_.OpenAt(from, open.Around(from));
    if (parent != kNoNode) {
      onward = kOnwardSides[SideToward(sides_.lattice(), CellOf(parent), from)][onward];
    }
    for (; onward != 0; onward &= onward - 1) {
      const int side = std::countr_zero(onward);
      Cell cell = sides_.Beyond(from, side);
      for (int32_t steps = 1;; ++steps, cell = sides_.Beyond(cell, side)) {
        const uint32_t next = kOnwardSides[side][sides_.OpenAt(cell, open.Around(cell))];
        if ((next & ~(1U << side)) != 0 || steps == kLongestScan || goals_.Contains(cell)) {
          relax(NodeAt(cell), step_cost_ * steps);
          break;
        }
        if (next == 0) break;
      }
    }
  }

 private:
  const Sides& sides_;
  GridView& view_;
  const CellSlots slots_;
  const Box goals_;
  const double step_cost_;
};

}  // namespace

Sides::Sides(const Lattice& lattice) : lattice_(lattice) {
  for (int32_t parity = 0; parity < 2; ++parity) {
    const Cell cell = {parity, parity};
    for (int side = 0; side < 6; ++side) {
      const Cell step = lattice.ToCell(lattice.ToAxial(cell) + kSteps[side]) - cell;
      steps_[parity][side] = step;
      for (uint32_t around = 0; around < open_[parity].size(); ++around) {
        open_[parity][around] |= (around >> ((step.y + 1) * 3 + step.x + 1) & 1) << side;
      }
    }
  }
}

bool SearchByJumps(const Sides& sides, GridQuery& query, const GridSearch& search,
                   std::span<const Goal> rim, GridRoute& route) {
  GridView& view = query.view();
  if (rim.size() > kMaxGoalsToJumpTo || !view.weights().uniform() || view.penalties() != nullptr ||
      view.grid().barred() != nullptr || !view.grid().links().empty()) {
    return false;
  }
  const GridEstimate estimate(view, rim, query.usable());
  Jumps space(sides, view, search.start, estimate.hull());
  const SearchPlan plan = {.bucket_width = view.cheapest().straight / 2,
                           .min_estimate = estimate(search.start),
                           .max_estimate = search.max_cost};
  const auto judge = [&](const Visit& visit) {
    if (route.end && visit.estimate > route.cost) return Verdict::kStop;
    if (visit.estimate != visit.cost) return Verdict::kExpand;
    const auto goal = std::ranges::find(rim, CellOf(visit.node), &Goal::cell);
    if (goal == rim.end()) return Verdict::kExpand;
    route.end = std::min(route.end.value_or(*goal), *goal);
    route.cost = visit.cost;
    return goal == rim.begin() ? Verdict::kStop : Verdict::kSkip;
  };
  const Step seed = {NodeAt(search.start), 0};
  const SearchEnd end = AStar(
      space, [&](Node node) { return estimate(CellOf(node)); }, {&seed, 1}, plan, view.work(),
      judge);
  route.method = estimate.has_landmarks() ? "jps+landmarks" : "jps";
  if (!route.end) {
    route.outcome = end == SearchEnd::kExhausted ? Outcome::kNoPath : Outcome::kLimitReached;
    return true;
  }
  route.outcome = Outcome::kFound;
  route.turns = {route.end->cell};
  TraceBack(space, view.work().scratch(), NodeAt(route.end->cell), [&](Node node) {
    const int side = SideToward(sides.lattice(), route.turns.back(), CellOf(node));
    while (route.turns.back() != CellOf(node)) {
      ExtendRoute(route.turns, sides.Beyond(route.turns.back(), side));
    }
  });
  std::ranges::reverse(route.turns);
  return true;
}

}  // namespace pathfinder::hexagons
