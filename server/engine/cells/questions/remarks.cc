// What in a grid keeps a request from its path, in words for a person.

#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "server/base/status_macros.h"
#include "server/engine/cells/grid_map.h"
#include "server/engine/cells/questions/snapping.h"
#include "server/engine/cells/spaces/neighbours.h"

namespace pathfinder {
namespace {

constexpr size_t kMaxCellsToCount = 1'000'000;

std::string NameOfCell(const Grid& grid, Cell cell) {
  const Location place = grid.levels().LocationOf(cell);
  const auto [x, y] = std::get<Cell>(place);
  return absl::StrFormat("(%d,%d)%s", x, y,
                         grid.levels().count() > 1 ? absl::StrCat(" on level ", place.level) : "");
}

std::string WhyBlocked(GridQuery& query, const char* end, Cell cell) {
  const Grid& grid = query.grid();
  const std::string subject = absl::StrFormat("The %s, %s,", end, NameOfCell(grid, cell));
  const Footprint& footprint = query.rules().footprint();
  for (int32_t dy = footprint.bounds().top; dy < footprint.bounds().bottom; ++dy) {
    const Box row = footprint.Row(dy).Moved(cell);
    for (Cell under{row.left, row.top}; under.x < row.right; ++under.x) {
      if (!grid.levels().BoxAround(cell).Contains(under))
        return subject + " has no room for the agent, which would reach off the map.";
      const uint8_t terrain = grid.TerrainAt(under);
      if (query.rules().IsOpen(terrain)) continue;
      if (under == cell)
        return absl::StrFormat("%s is terrain %d, which is blocked.", subject, terrain);
      return absl::StrFormat("%s has no room for the agent: %s is terrain %d, which is blocked.",
                             subject, NameOfCell(grid, under), terrain);
    }
  }
  return subject + " is avoided.";
}

// What lies within reach of the open cell `end`, or going backward, what has it within reach.
void DescribePocket(GridQuery& query, Cell end, Way way, std::vector<std::string>& remarks) {
  const Links& links = query.grid().links();
  Neighbours space(query.view(), end, way, Neighbours::Moves::kCanonical);
  size_t cells = 0;
  std::vector<Links::Arc> arcs;
  bool has_barred_steps = false;
  const Step seed = {NodeAt(end), 0};
  AStar(space, kNoHeuristic, {&seed, 1}, space.FloodPlan(), query.work(), [&](const Visit& visit) {
    has_barred_steps |= query.view().BarredAt(CellOf(visit.node)) != 0;
    if (links.MayTouch(visit.node))
      std::ranges::copy(links.At(visit.node, way), std::back_inserter(arcs));
    return ++cells > kMaxCellsToCount ? Verdict::kStop : Verdict::kExpand;
  });
  const std::string size = cells > kMaxCellsToCount
                               ? "over a million cells"
                               : absl::StrFormat("%d cell%s", cells, cells == 1 ? "" : "s");
  const bool forward = way == Way::kForward;
  remarks.push_back(absl::StrFormat("The %s, %s, %s %s%s.", forward ? "start" : "goal",
                                    NameOfCell(query.grid(), end),
                                    forward ? "can reach" : "can be reached from", size,
                                    has_barred_steps ? ", where some steps are barred" : ""));

  const NodeStates& states = query.work().scratch().states;
  const auto shut = std::ranges::find_if(
      arcs, [&](const Links::Arc& arc) { return !states.WasReached(space.SlotOf(arc.there)); });
  if (shut == arcs.end() || cells > kMaxCellsToCount) return;
  const CellLink& link = links.all()[shut->link];
  remarks.push_back(
      absl::StrFormat("Link %d leads %s, but %s.", link.id, forward ? "out" : "in",
                      query.rules().IsOpen(link.terrain)
                          ? "the agent cannot stand at its other end"
                          : absl::StrFormat("its terrain, %d, is blocked", link.terrain)));
}

void PointOutSmallRadii(const PathRequest& request, double cell_size,
                        std::vector<std::string>& remarks) {
  for (const auto& [name, radius] : {std::pair{"goal_radius", request.goal_radius},
                                     {"snap_radius", request.snap_radius.value_or(0)},
                                     {"goal_min_radius", request.goal_min_radius},
                                     {"flee_radius", request.flee_radius}}) {
    if (radius == 0 || radius >= cell_size * (1 - 1e-9)) continue;
    remarks.push_back(
        absl::StrFormat("%s is %g, less than one cell: radii are in world units, and a cell here "
                        "is %g. For %g cells, give %g.",
                        name, radius, cell_size, radius, radius * cell_size));
  }
}

}  // namespace

absl::StatusOr<std::vector<std::string>> GridMap::Remarks(const QueryContext& context,
                                                          const PathRequest& request,
                                                          Outcome outcome) const {
  GridQuery query(*this, context, request.traveller);
  ASSIGN_OR_RETURN(const Cell start, query.Locate({"start"}, request.start));
  ASSIGN_OR_RETURN(const Cell goal, query.Locate({"goal"}, request.goals.front()));
  ASSIGN_OR_RETURN(const int64_t snap_radius,
                   query.SquaredRadius("snap_radius", request.snap_radius.value_or(0)));
  query.StartAt(start);
  std::vector<std::string> remarks;
  if (outcome == Outcome::kStartBlocked) remarks.push_back(WhyBlocked(query, "start", start));
  if (outcome == Outcome::kGoalBlocked) {
    if (!query.view().IsOpen(goal))
      remarks.push_back(WhyBlocked(query, request.goals.size() > 1 ? "first goal" : "goal", goal));
    if (request.goal_radius > 0) {
      remarks.push_back(absl::StrCat("The agent can stand at no cell in range of a goal",
                                     request.goal_sight ? " that has it in sight." : "."));
    }
  }
  if (const std::optional<Cell> from = Snap(query, start, snap_radius);
      from && outcome == Outcome::kNoPath) {
    DescribePocket(query, *from, Way::kForward, remarks);
    if (request.flee_radius > 0) {
      remarks.emplace_back("None of them is as far as flee_radius from every threat.");
    } else if (const std::optional<Cell> to = Snap(query, goal, snap_radius)) {
      DescribePocket(query, *to, Way::kBackward, remarks);
    }
  }
  if (request.snap_reachable && snap_radius == 0 && outcome != Outcome::kFound) {
    remarks.emplace_back("snap_reachable needs a snap_radius of a cell or more to move a goal.");
  }
  if (grid_->header().frame.scale() > 1)
    PointOutSmallRadii(request, grid_->header().frame.scale(), remarks);
  return query.work().Finish(std::move(remarks));
}

}  // namespace pathfinder
