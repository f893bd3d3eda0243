#include "server/engine/fleet/group.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "server/base/memory_account.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"
#include "server/engine/core/map.h"
#include "server/engine/core/places.h"
#include "server/engine/fleet/assignment.h"

namespace pathfinder {
namespace {

struct Gathering {
  std::vector<Location> places;  // The goal first. Empty if it is blocked.
  std::vector<Location> gates;   // Those by which every unit comes to the others. May be all.
};

absl::StatusOr<Gathering> SpreadOut(const QueryContext& context, const GroupRequest& request) {
  ASSIGN_OR_RETURN(const std::unique_ptr<Places> map,
                   context.map.PlacesFor(context, request.traveller));
  if (map == nullptr) return Unsupported("FindGroupPaths", context.map.kind());
  absl::flat_hash_set<Node> starts;
  for (size_t i = 0; i < request.starts.size(); ++i) {
    ASSIGN_OR_RETURN(const Node start, map->Locate({"starts", i}, request.starts[i]));
    starts.insert(start);
  }
  ASSIGN_OR_RETURN(const Node goal, map->Locate({"goal"}, request.goal));
  if (!map->CanEnter(goal)) return map->work().Finish(Gathering());
  const std::vector<Node> places = map->SpreadFrom(goal, request.starts.size());
  const absl::flat_hash_set<Node> inside(places.begin(), places.end());
  // `avoid` gives each unit a map of its own, and a graph's hierarchy leaves nothing to gain.
  const bool costs_add_up =
      request.traveller.avoid.empty() && context.map.cell_size() > 0 && map->CheckStepwise().ok();
  Gathering gathering;
  std::vector<Node> before;
  for (const Node place : places) {
    gathering.places.push_back(map->LocationOf(place));
    before.clear();
    if (costs_add_up) map->ListSteps(place, Way::kBackward, before);
    if (!costs_add_up || starts.contains(place) ||
        !std::ranges::all_of(before, [&](Node from) { return inside.contains(from); })) {
      gathering.gates.push_back(gathering.places.back());
    }
  }
  return map->work().Finish(std::move(gathering));
}

// A row for each unit. Only the gates need searches as long as the units' trips.
absl::StatusOr<std::vector<double>> CostsTo(const QueryContext& context,
                                            const GroupRequest& request,
                                            const Gathering& gathering) {
  const auto matrix = [&](const std::vector<Location>& from, const std::vector<Location>& to) {
    return context.map.Answer(context, MatrixRequest{request.traveller, from, to});
  };
  const auto& [places, gates] = gathering;
  if (gates.empty() || 3 * gates.size() > 2 * places.size()) return matrix(request.starts, places);
  ASSIGN_OR_RETURN(const std::vector<double> to_gates, matrix(request.starts, gates));
  ASSIGN_OR_RETURN(const std::vector<double> onward, matrix(gates, places));
  std::vector<double> costs(request.starts.size() * places.size(), kInfinity);
  InterruptibleWork work(context.scratch, context.interrupt);
  for (size_t i = 0; i < to_gates.size() && work.Spend(1 + places.size() / 32); ++i) {
    double* const row = &costs[i / gates.size() * places.size()];
    const double* const from_gate = &onward[i % gates.size() * places.size()];
    for (size_t place = 0; place < places.size(); ++place)
      row[place] = std::min(row[place], to_gates[i] + from_gate[place]);
  }
  return work.Finish(std::move(costs));
}

// Each unit's place, by its rank, or kUnassigned. Units that cannot reach the goal leave no gaps.
absl::StatusOr<std::vector<uint32_t>> ShareOut(const QueryContext& context,
                                               const GroupRequest& request,
                                               const Gathering& gathering) {
  const std::vector<Location>& places = gathering.places;
  std::vector<uint32_t> place_of(request.starts.size(), kUnassigned);
  if (places.empty()) return place_of;
  ASSIGN_OR_RETURN(const std::vector<double> matrix, CostsTo(context, request, gathering));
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
  const std::vector<uint32_t> assigned = Assign(costs, wanted, work);
  for (size_t i = 0; i < units.size(); ++i) place_of[units[i]] = assigned[i];
  return work.Finish(std::move(place_of));
}

absl::StatusOr<std::vector<PathAnswer>> AnswerGroup(const QueryContext& context,
                                                    const GroupRequest& request) {
  ASSIGN_OR_RETURN(const Gathering gathering, SpreadOut(context, request));
  const std::vector<Location>& places = gathering.places;
  ASSIGN_OR_RETURN(const std::vector<uint32_t> place_of, ShareOut(context, request, gathering));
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
