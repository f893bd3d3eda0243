#include "server/engine/core/questions/explanation.h"

#include <functional>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "server/base/status_macros.h"
#include "server/engine/core/map.h"

namespace pathfinder {
namespace {

// Each costs a search.
constexpr size_t kMaxOptionsToTry = 16;

struct DroppedOption {
  std::string name;
  std::function<void(PathRequest&)> drop;
};

// The options that may be in the way, the most particular first.
std::vector<DroppedOption> OptionsInTheWay(const PathRequest& request) {
  std::vector<DroppedOption> options;
  const auto add = [&](bool is_set, std::string name, std::function<void(PathRequest&)> drop) {
    if (is_set && options.size() < kMaxOptionsToTry)
      options.push_back({std::move(name), std::move(drop)});
  };
  const Movement& movement = request.traveller.movement;
  add(request.max_cost && !request.traveller.penalties.empty(), "penalties",
      [](auto& r) { r.traveller.penalties.clear(); });
  add(request.max_cost.has_value(), "max_cost", [](auto& r) { r.max_cost.reset(); });
  add(request.max_expansions > 0, "max_expansions", [](auto& r) { r.max_expansions = 0; });
  add(!request.traveller.avoid.empty(), "avoid", [](auto& r) { r.traveller.avoid.clear(); });
  add(!request.traveller.avoid_edges.empty(), "avoid_edges",
      [](auto& r) { r.traveller.avoid_edges.clear(); });
  add(request.goal_sight, "goal_sight", [](auto& r) { r.goal_sight = false; });
  add(request.goal_min_radius != 0, "goal_min_radius", [](auto& r) { r.goal_min_radius = 0; });
  add(request.snap_radius.has_value(), "snap_radius", [](auto& r) { r.snap_radius.reset(); });
  add(movement.agent.index() != 0,
      std::holds_alternative<AgentSize>(movement.agent) ? "movement.agent_size"
                                                        : "movement.agent_radius",
      [](auto& r) { r.traveller.movement.agent = {}; });
  add(movement.diagonals.has_value(), "movement.diagonals",
      [](auto& r) { r.traveller.movement.diagonals.reset(); });
  for (const TerrainRule& rule : movement.terrain) {
    add(!rule.cost, absl::StrCat("the rule in movement.terrain that blocks terrain ", rule.terrain),
        [rule](auto& r) { std::erase(r.traveller.movement.terrain, rule); });
  }
  add(!movement.empty(), "movement", [](auto& r) { r.traveller.movement = {}; });
  return options;
}

}  // namespace

absl::StatusOr<std::string> Explain(const QueryContext& context, const PathRequest& request,
                                    Outcome outcome) {
  ASSIGN_OR_RETURN(std::vector<std::string> sentences,
                   context.map.Remarks(context, request, outcome));
  if (outcome == Outcome::kFound) return absl::StrJoin(sentences, " ");
  if (outcome == Outcome::kLimitReached)
    sentences.emplace_back("A limit stopped the search before it reached a goal.");
  for (const auto& [name, drop] : OptionsInTheWay(request)) {
    PathRequest looser = request;
    looser.form = PathForm::kCostOnly;
    looser.allow_partial = false;
    drop(looser);
    ASSIGN_OR_RETURN(const PathAnswer answer, context.map.Answer(context, looser));
    if (answer.outcome != Outcome::kFound) continue;
    sentences.push_back(
        absl::StrFormat("Without %s there is a path, of cost %.9g.", name, answer.path->cost));
    break;
  }
  return absl::StrJoin(sentences, " ");
}

}  // namespace pathfinder
