#include "server/base/status_macros.h"
#include "server/engine/cells/grid_map.h"
#include "server/engine/cells/questions/shaping.h"
#include "server/engine/cells/questions/snapping.h"
#include "server/engine/cells/search/flight.h"
#include "server/engine/cells/search/grid_search.h"

namespace pathfinder {
namespace {

// The map as the eye sees it, which is one cell wide and avoids nothing.
class Sight {
 public:
  static absl::Status Validate(Movement sight, const MapKind& kind) {
    const auto* size = std::get_if<AgentSize>(&sight.agent);
    if (sight.agent.index() != 0 && !(size != nullptr && size->cells == 1)) {
      return absl::InvalidArgumentError(
          "sight has a footprint; allowed: none, as sight is one cell wide");
    }
    sight.agent = {};
    return CheckMovement("sight: ", sight, kind, /*cell_size=*/1);
  }

  Sight(GridQuery& query, Movement sight)
      : rules_(query.grid(), OneCellWide(std::move(sight))),
        view_(query.grid(), rules_, GridIndex::FindUsable(query.map().indexes(), rules_).open,
              query.work(), &query.work().scratch().Own<SightOverlay>()) {}

  GridView& view() { return view_; }

 private:
  struct SightOverlay final : Overlay {};

  static Movement OneCellWide(Movement movement) {
    movement.agent = AgentSize{1};
    return movement;
  }

  const Rules rules_;
  GridView view_;
};

GridSearch SearchFor(GridQuery& query, const PathRequest& request, Cell start) {
  const bool counts_expansions = request.max_expansions > 0;
  return {.start = start,
          .max_cost = request.max_cost ? query.view().ToLimit(*request.max_cost) : kInfinity,
          .plain = request.algorithm == Algorithm::kAStar || counts_expansions,
          .max_expansions = request.max_expansions,
          .end_at_nearest = request.allow_partial && counts_expansions};
}

GridRoute FindRoute(GridQuery& query, const GridSearch& search, const GoalSet& goals,
                    bool allow_partial) {
  const auto has_open_cell = [&](const Goal& goal) {
    return Snap(query, goal.cell, goals.range().squared_radius).has_value();
  };
  const bool blocked = goals.range().is_whole_disc()
                           ? std::ranges::none_of(goals.centres(), has_open_cell)
                           : !goals.HasOpenCell(query.view());

  GridRoute route;
  if (!blocked || search.end_at_nearest) route = SearchGrid(query, search, goals);
  const Outcome outcome = blocked ? Outcome::kGoalBlocked : route.outcome;
  if (!route.end && allow_partial && !query.work().interrupted()) {
    route = SearchGridForNearest(query, search, goals);
  }
  route.outcome = outcome;
  return route;
}

}  // namespace

absl::StatusOr<PathAnswer> GridMap::Answer(const QueryContext& context,
                                           const PathRequest& request) const {
  RETURN_IF_ERROR(GridQuery::Validate(*this, request.traveller));
  if (request.goal_sight) RETURN_IF_ERROR(Sight::Validate(request.sight, kind()));
  GridQuery query(*this, context, request.traveller);
  ASSIGN_OR_RETURN(const Cell stated_start, query.Locate({"start"}, request.start));
  Goals goals(request.goals.size());
  for (uint32_t i = 0; i < goals.size(); ++i) {
    goals[i].index = i;
    ASSIGN_OR_RETURN(goals[i].cell, query.Locate(GoalField(i, goals.size()), request.goals[i]));
  }
  GoalRange range;
  ASSIGN_OR_RETURN(range.squared_radius, query.SquaredRadius("goal_radius", request.goal_radius));
  ASSIGN_OR_RETURN(range.squared_min_radius,
                   query.SquaredMinRadius("goal_min_radius", request.goal_min_radius));
  ASSIGN_OR_RETURN(const int64_t flee_radius,
                   query.SquaredMinRadius("flee_radius", request.flee_radius));
  ASSIGN_OR_RETURN(const int64_t snap_radius,
                   query.SquaredRadius("snap_radius", request.snap_radius.value_or(0)));
  const auto sight = request.goal_sight ? std::make_unique<Sight>(query, request.sight) : nullptr;
  if (sight) range.sight = &sight->view();

  query.StartAt(stated_start);
  PathAnswer answer;
  answer.outcome = Outcome::kStartBlocked;
  const std::optional<Cell> start = Snap(query, stated_start, snap_radius);
  if (!start) return query.work().Finish(std::move(answer));
  if (snap_radius > 0 && request.snap_reachable) {
    SnapWithinReach(query, *start, snap_radius, goals);
  } else if (snap_radius > 0 && flee_radius == 0) {
    for (Goal& goal : goals) goal.cell = Snap(query, goal.cell, snap_radius).value_or(goal.cell);
  }

  const uint64_t expanded_before = query.work().expanded();
  const GridSearch search = SearchFor(query, request, *start);
  const GoalSet goal_set(*grid_, std::move(goals), range);
  GridRoute route = flee_radius > 0
                        ? Flee(query, search, goal_set, flee_radius, request.allow_partial)
                        : FindRoute(query, search, goal_set, request.allow_partial);
  if (route.end && !search.plain && request.form != PathForm::kCostOnly &&
      query.rules().has_tied_steps()) {
    ShortenLine(query, *start, route);
  }
  answer.outcome = route.outcome;
  answer.method = route.method;
  answer.expanded = query.work().expanded() - expanded_before;
  if (route.end && !query.work().interrupted()) {
    answer.goal_index = route.end->index;
    ASSIGN_OR_RETURN(answer.path, ShapePath(query.view(), std::move(route), request.form,
                                            std::holds_alternative<Point>(request.start),
                                            context.reserve_reply));
  }
  return query.work().Finish(std::move(answer));
}

}  // namespace pathfinder
