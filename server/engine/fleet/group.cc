#include "server/engine/fleet/group.h"

#include <algorithm>

#include "server/base/memory_account.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"
#include "server/engine/core/map.h"
#include "server/engine/core/places.h"
#include "server/engine/fleet/assignment.h"

namespace pathfinder {
namespace {

// The goal first. Empty if it is blocked.
absl::StatusOr<std::vector<Location>> SpreadOut(const QueryContext& context,
                                                const GroupRequest& request) {
  ASSIGN_OR_RETURN(const std::unique_ptr<Places> places,
                   context.map.PlacesFor(context, request.traveller));
  if (places == nullptr) return Unsupported("FindGroupPaths", context.map.kind());
  for (size_t i = 0; i < request.starts.size(); ++i) {
    RETURN_IF_ERROR(places->Locate({"starts", i}, request.starts[i]).status());
  }
  ASSIGN_OR_RETURN(const Node goal, places->Locate({"goal"}, request.goal));
  std::vector<Location> spread;
  if (places->CanEnter(goal)) {
    for (const Node place : places->SpreadFrom(goal, request.starts.size()))
      spread.push_back(places->LocationOf(place));
  }
  return places->work().Finish(std::move(spread));
}

// Each unit's place, by its rank, or kUnassigned. Units that cannot reach the goal leave no gaps.
absl::StatusOr<std::vector<uint32_t>> ShareOut(const QueryContext& context,
                                               const GroupRequest& request,
                                               const std::vector<Location>& places) {
  std::vector<uint32_t> place_of(request.starts.size(), kUnassigned);
  if (places.empty()) return place_of;
  ASSIGN_OR_RETURN(
      const std::vector<double> matrix,
      context.map.Answer(context, MatrixRequest{request.traveller, request.starts, places}));
  std::vector<size_t> units;
  for (size_t unit = 0; unit < place_of.size(); ++unit) {
    if (matrix[unit * places.size()] != kInfinity) units.push_back(unit);
  }
  if (units.empty()) return place_of;
  const size_t wanted = std::min(units.size(), places.size());
  std::vector<double> costs;
  costs.reserve(units.size() * wanted);
  for (const size_t unit : units)
    std::copy_n(&matrix[unit * places.size()], wanted, std::back_inserter(costs));
  InterruptibleWork work(context.scratch, context.interrupt);
  const std::vector<uint32_t> assigned = Assign(std::move(costs), wanted, work);
  for (size_t i = 0; i < units.size(); ++i) place_of[units[i]] = assigned[i];
  return work.Finish(std::move(place_of));
}

absl::StatusOr<std::vector<PathAnswer>> AnswerGroup(const QueryContext& context,
                                                    const GroupRequest& request) {
  ASSIGN_OR_RETURN(const std::vector<Location> places, SpreadOut(context, request));
  ASSIGN_OR_RETURN(const std::vector<uint32_t> place_of, ShareOut(context, request, places));
  std::vector<PathAnswer> members(request.starts.size());
  PathRequest trip;
  trip.traveller = request.traveller;
  trip.form = request.form;
  for (size_t unit = 0; unit < members.size(); ++unit) {
    RETURN_IF_ERROR(context.interrupt());
    const bool has_place = place_of[unit] != kUnassigned;
    trip.start = request.starts[unit];
    trip.goals = {has_place ? places[place_of[unit]] : request.goal};
    PathAnswer& member = members[unit];
    ASSIGN_OR_RETURN(member, context.map.Answer(context, trip));
    if (has_place) {
      member.goal_index = place_of[unit];
      const size_t listed = member.path ? member.path->x.size() + member.path->nodes.size() : 0;
      if (listed < kPlacesWorthReserving) RETURN_IF_ERROR(context.reserve_reply(listed));
    } else if (member.outcome == Outcome::kFound) {
      member = {.outcome = places.empty() ? Outcome::kGoalBlocked : Outcome::kNoPath};
      if (!places.empty()) member.explanation = "No place is left for this unit near the goal.";
    }
  }
  return members;
}

}  // namespace

absl::StatusOr<std::vector<PathAnswer>> FindGroupPaths(const QueryContext& context,
                                                       const GroupRequest& request) {
  const auto& [traveller, starts, goal, form] = request;
  RETURN_IF_ERROR(CheckCount("starts", starts.size(), 1, kMaxGroupUnits));
  OptionSet options;
  options.AddIf(form == PathForm::kTurns, Option::kTurnsForm);
  options.AddIf(form == PathForm::kSmooth, Option::kSmoothForm);
  RETURN_IF_ERROR(CheckOptions(context.map, traveller, options));
  return WithinMemory([&] { return AnswerGroup(context, request); });
}

}  // namespace pathfinder
