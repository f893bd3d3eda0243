#include "server/engine/grid/straightening.h"

#include "server/engine/grid/jumps/jumps.h"

namespace pathfinder::squares {
namespace {

// Whether a leg is passable just if OpenCells::IsClear says so.
bool HasPlainLegs(const GridView& view) {
  return view.grid().barred() == nullptr && view.penalties() == nullptr &&
         view.rules().diagonals() <= Diagonals::kBothSidesOpen;
}

// Of a leg that is passable, without penalties.
double ClearLegCost(const GridView& view, Cell from, Cell to) {
  if (view.weights().uniform()) return view.cheapest().Between(from, to);
  const Cell step = StepToward(from, to);
  const int32_t steps = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
  double weights = 0;
  view.grid().terrain().ForEachInLine(from + step, step, steps, [&](uint8_t terrain) {
    weights += view.rules().WeightOf(terrain);
  });
  return weights * view.rules().steps().Between({}, step);
}

struct TwoLegTurn {
  Cell cell;
  double cost;  // Of the first leg.
};

// The turn of a two-leg route that costs no more than `cost`.
std::optional<TwoLegTurn> FindTwoLegTurn(GridView& view, Cell from, Cell to, double cost) {
  cost *= 1 + 1e-12;
  if (view.cheapest().Between(from, to) > cost) return std::nullopt;
  const Cell one = TurnBetweenLegs(from, to, view.rules().diagonals());
  for (const Cell turn : {one, from + to - one}) {
    const double first = LegCost(view, from, turn);
    if (first <= cost && first + LegCost(view, turn, to) <= cost) return TwoLegTurn{turn, first};
  }
  return std::nullopt;
}

}  // namespace

double LegCost(GridView& view, Cell from, Cell to) {
  if (HasPlainLegs(view)) {
    return view.OpenIn(Box::Spanning(from, to)).IsClear(from, to) ? ClearLegCost(view, from, to)
                                                                  : kInfinity;
  }
  const Cell step = StepToward(from, to);
  double cost = 0;
  for (Cell cell = from; cell != to && cost != kInfinity; cell = cell + step)
    cost += view.StepCost(cell, DirectionOf(step));
  return cost;
}

Turns Straightened(GridView& view, Turns turns) {
  if (turns.size() <= 3) return turns;
  absl::InlinedVector<double, 64> costs = {0};
  for (size_t i = 1; i < turns.size(); ++i) {
    costs.push_back(costs.back() + (view.penalties() == nullptr
                                        ? ClearLegCost(view, turns[i - 1], turns[i])
                                        : LegCost(view, turns[i - 1], turns[i])));
  }

  Turns straight = {turns.front()};
  const size_t last = turns.size() - 1;
  for (size_t from = 0; from < last;) {
    size_t next = from + 1;
    std::optional<TwoLegTurn> best;
    // Doubling the stretch keeps the work in proportion to the route's length.
    for (size_t legs = 3; from + 3 <= last && next + 1 < last && view.work().Spend();
         legs += legs - 2) {
      const size_t to = std::min(from + legs, last);
      const auto turn = FindTwoLegTurn(view, turns[from], turns[to], costs[to] - costs[from]);
      if (!turn) break;
      best = turn;
      next = to - 1;
    }
    if (best) {
      turns[next] = best->cell;
      costs[next] = costs[from] + best->cost;
    }
    ExtendRoute(straight, turns[next]);
    from = next;
  }
  return straight;
}

}  // namespace pathfinder::squares
