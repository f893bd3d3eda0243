#include "server/engine/fleet/group.h"

#include <algorithm>

#include "server/base/memory_account.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"
#include "server/engine/core/map.h"
#include "server/engine/core/places.h"
#include "server/engine/fleet/assignment.h"
#include "server/engine/fleet/gates.h"

namespace pathfinder {
namespace {

struct Gathering {
  std::vector<Location> places;  // The goal first. Empty if it is blocked.
  std::vector<bool> is_far;      // For each unit.
  std::vector<Location> gates;   // A far unit comes to the places by one of these.
};

// Leaves every unit near if gates would save few searches.
void FindGates(Places& map, std::span<const Node> starts, std::span<const Node> places,
               Gathering& gathering) {
  // To look at this many places takes about as long as one unit's search for one gate.
  constexpr size_t kPlacesPerSearch = 16;
  const Enclosure enclosure = Enclose(map, places, kPlacesPerSearch * starts.size());
  if (3 * enclosure.gates.size() > 2 * places.size()) return;
  for (const Node gate : enclosure.gates) gathering.gates.push_back(map.LocationOf(gate));
  for (size_t unit = 0; unit < starts.size(); ++unit)
    gathering.is_far[unit] = !enclosure.inside.contains(starts[unit]);
}

absl::StatusOr<Gathering> SpreadOut(const QueryContext& context, const GroupRequest& request) {
  ASSIGN_OR_RETURN(const std::unique_ptr<Places> map,
                   context.map.PlacesFor(context, request.traveller));
  if (map == nullptr) return Unsupported("FindGroupPaths", context.map.kind());
  std::vector<Node> starts;
  for (size_t i = 0; i < request.starts.size(); ++i) {
    ASSIGN_OR_RETURN(const Node start, map->Locate({"starts", i}, request.starts[i]));
    starts.push_back(start);
  }
  ASSIGN_OR_RETURN(const Node goal, map->Locate({"goal"}, request.goal));
  if (!map->CanEnter(goal)) return map->work().Finish(Gathering());
  const std::vector<Node> places = map->SpreadFrom(goal, request.starts.size());
  Gathering gathering;
  for (const Node place : places) gathering.places.push_back(map->LocationOf(place));
  gathering.is_far.resize(starts.size());
  // `avoid` gives each unit a map of its own, and a graph's hierarchy leaves nothing to gain.
  if (request.traveller.avoid.empty() && context.map.cell_size() > 0 && map->CheckStepwise().ok())
    FindGates(*map, starts, places, gathering);
  return map->work().Finish(std::move(gathering));
}

absl::StatusOr<std::vector<double>> Matrix(const QueryContext& context, const Traveller& traveller,
                                           const std::vector<Location>& from,
                                           const std::vector<Location>& to) {
  if (from.empty() || to.empty()) return std::vector<double>();
  return context.map.Answer(context, MatrixRequest{traveller, from, to});
}

// A row for each unit. Only the gates need searches as long as the far units' trips.
absl::StatusOr<std::vector<double>> CostsTo(const QueryContext& context,
                                            const GroupRequest& request,
                                            const Gathering& gathering) {
  const auto& [places, is_far, gates] = gathering;
  const Traveller& traveller = request.traveller;
  std::vector<Location> near;
  std::vector<Location> far;
  for (size_t unit = 0; unit < is_far.size(); ++unit)
    (is_far[unit] ? far : near).push_back(request.starts[unit]);
  ASSIGN_OR_RETURN(std::vector<double> direct, Matrix(context, traveller, near, places));
  if (far.empty()) return direct;
  ASSIGN_OR_RETURN(const std::vector<double> to_gates, Matrix(context, traveller, far, gates));
  ASSIGN_OR_RETURN(const std::vector<double> onward, Matrix(context, traveller, gates, places));

  std::vector<double> costs(is_far.size() * places.size(), kInfinity);
  InterruptibleWork work(context.scratch, context.interrupt);
  size_t near_so_far = 0;
  for (size_t unit = 0; unit < is_far.size(); ++unit) {
    double* const row = &costs[unit * places.size()];
    if (!is_far[unit]) {
      std::copy_n(&direct[near_so_far++ * places.size()], places.size(), row);
      continue;
    }
    for (size_t gate = 0; gate < gates.size() && work.Spend(1 + places.size() / 32); ++gate) {
      const double to_gate = to_gates[(unit - near_so_far) * gates.size() + gate];
      const double* const from_gate = &onward[gate * places.size()];
      for (size_t place = 0; place < places.size(); ++place)
        row[place] = std::min(row[place], to_gate + from_gate[place]);
    }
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
