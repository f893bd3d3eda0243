#include "server/base/status_macros.h"
#include "server/engine/cells/grid_map.h"
#include "server/engine/cells/search/grid_query.h"

namespace pathfinder {
namespace {

// The way from one waypoint to the next.
struct Passage {
  std::optional<Cell> blocked_at;
  double cost = 0;
};

// Infinity unless an open link leads from the open cell `from` to `to`.
double CheapestLink(GridView& view, Cell from, Cell to) {
  const Links& links = view.grid().links();
  double least = kInfinity;
  if (!links.MayTouch(NodeAt(from))) return least;
  for (const Links::Arc& arc : links.At(NodeAt(from), Way::kForward)) {
    view.work().Spend();
    if (arc.there == NodeAt(to)) least = std::min(least, view.LinkCost(links.all()[arc.link], to));
  }
  return least;
}

Passage Walk(GridView& view, Cell from, Cell to) {
  Passage walk;
  while (from != to && view.work().Spend()) {
    const std::optional<uint8_t> direction = view.grid().tiling().DirectionInLine(from, to);
    if (!direction) return {to};
    walk.cost += view.StepCost(from, *direction);
    from = from + kDirections[*direction];
    if (walk.cost == kInfinity) return {from};
  }
  return walk;
}

Passage Look(GridView& view, Cell from, Cell to) {
  // A path of every cell has nothing but steps, and one that can be taken is clear.
  if (const Cell step = StepToward(from, to);
      from != to && from + step == to && (view.MovesFrom(from) >> DirectionOf(step) & 1) != 0)
    return {};
  const Tiling& tiling = view.grid().tiling();
  if (view.IsOpen(to) && tiling.IsSegmentClear(view, from, to)) return {};
  return {tiling.FirstWallOn(view, from, to, Tiling::LastCell::kMustBeOpen)};
}

// `from` is open.
Passage Pass(GridView& view, Cell from, Cell to, bool step_by_step) {
  const Levels& levels = view.grid().levels();
  Passage on_foot = {to};
  if (levels.LevelOf(from) == levels.LevelOf(to))
    on_foot = step_by_step ? Walk(view, from, to) : Look(view, from, to);
  if (!on_foot.blocked_at && !step_by_step) return on_foot;
  const double by_link = CheapestLink(view, from, to);
  const bool takes_link = by_link < (on_foot.blocked_at ? kInfinity : on_foot.cost);
  return takes_link ? Passage{std::nullopt, step_by_step ? by_link : 0} : on_foot;
}

}  // namespace

absl::StatusOr<SightAnswer> GridMap::Answer(const QueryContext& context,
                                            const SightRequest& request) const {
  RETURN_IF_ERROR(GridQuery::Validate(*this, request.traveller));
  GridQuery query(*this, context, request.traveller);
  ASSIGN_OR_RETURN(const std::vector<Cell> cells, query.LocateAll("waypoints", request.waypoints));
  query.StartAt(cells.front());
  std::optional<Cell> blocked_at;
  if (!query.view().IsOpen(cells.front())) blocked_at = cells.front();
  uint32_t segment = 0;
  double cost = 0;
  while (!blocked_at && segment + 1 < cells.size() && query.work().Spend()) {
    const Passage passage =
        Pass(query.view(), cells[segment], cells[segment + 1], request.step_by_step);
    blocked_at = passage.blocked_at;
    if (blocked_at) break;
    cost += passage.cost;
    ++segment;
  }
  SightAnswer answer = {.cost = query.rules().ToCost(cost)};
  if (blocked_at) {
    const Location place = grid_->levels().LocationOf(*blocked_at);
    answer = {false, segment, std::get<Cell>(place), place.level, answer.cost};
  }
  return query.work().Finish(answer);
}

}  // namespace pathfinder
