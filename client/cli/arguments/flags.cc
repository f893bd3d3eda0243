#include "client/cli/arguments/flags.h"

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

namespace pathfinder::cli {
namespace {

Choices DiagonalChoices() {
  return {{"never", v1::DIAGONALS_NEVER},
          {"both-sides-open", v1::DIAGONALS_BOTH_SIDES_OPEN},
          {"one-side-open", v1::DIAGONALS_ONE_SIDE_OPEN},
          {"always", v1::DIAGONALS_ALWAYS}};
}

}  // namespace

CLI::Validator WholeNumber(uint64_t least, uint64_t most) {
  const auto normalise = [=](std::string& text) -> std::string {
    uint64_t value = 0;
    if (!absl::SimpleAtoi(text, &value) || value < least || value > most) {
      return absl::StrCat("'", text, "' is not a whole number from ", least,
                          most == UINT64_MAX ? " up" : absl::StrCat(" to ", most));
    }
    text = absl::StrCat(value);
    return "";
  };
  return {normalise, ""};
}

CLI::Option* AddChoice(CLI::App& command, const std::string& name, int& value,
                       const Choices& choices, const std::string& help) {
  const std::string names = absl::StrJoin(
      choices, "|", [](std::string* out, const auto& choice) { out->append(choice.first); });
  const auto to_number = [=](std::string& text) -> std::string {
    const std::string typed = absl::StrReplaceAll(absl::AsciiStrToLower(text), {{"_", "-"}});
    const auto found = std::ranges::find(choices, typed, &Choices::value_type::first);
    if (found == choices.end()) return absl::StrCat("'", text, "' is not one of ", names);
    text = absl::StrCat(found->second);
    return "";
  };
  return command.add_option(name, value, help)
      ->transform(CLI::Validator(to_number, ""))
      ->type_name(names);
}

void AddFormFlag(CLI::App& command, int& form) {
  AddChoice(command, "--form", form,
            {{"cells", v1::PATH_FORM_CELLS},
             {"turns", v1::PATH_FORM_TURNS},
             {"smooth", v1::PATH_FORM_SMOOTH},
             {"cost-only", v1::PATH_FORM_COST_ONLY}},
            "Which places a path lists");
}

void AddAlgorithmFlag(CLI::App& command, int& algorithm) {
  AddChoice(command, "--algorithm", algorithm,
            {{"auto", v1::ALGORITHM_AUTO}, {"astar", v1::ALGORITHM_ASTAR}},
            "The fastest exact method, or plain A* for the same path on every server");
}

void AddMapId(CLI::App& command, std::string& map_id) {
  command.add_option("ID", map_id, "The map")->required()->type_name("");
}

void AddTtlFlag(CLI::App& command, std::string& ttl) {
  command.add_option("--ttl", ttl, "Delete the map this long after its last write")
      ->type_name("TIME");
}

void AddWorldFlag(CLI::App& command, bool& world) {
  command.add_flag("--world", world,
                   "Places are in world units, as they are if one has a decimal point");
}

void AddSnapToEdgesFlag(CLI::App& command, bool& snap) {
  command.add_flag("--snap-to-edges", snap,
                   "On a graph, a point means the nearest spot on an edge, not the nearest node");
}

void AddMinVersionFlag(CLI::App& command, uint64_t& version) {
  command.add_option("--min-version", version, "Wait briefly for this version of the map")
      ->transform(WholeNumber());
}

void AddExpectedVersionFlag(CLI::App& command, std::optional<uint64_t>& version) {
  command
      .add_option("--expected-version", version,
                  "Fail unless the map is at this version; 0: absent")
      ->transform(WholeNumber());
}

void AddRequestIdFlag(CLI::App& command, std::string& request_id) {
  command.add_option("--request-id", request_id,
                     "Repeating a command with this ID applies it once");
}

GroundFlags::GroundFlags(CLI::App& command) {
  AddRepeated(command, "--avoid", avoid_, "Cells that are walls for this request")
      ->type_name("X,Y[,W,H][@LEVEL]");
  AddRepeated(command, "--avoid-edge", avoid_edges_,
              "A graph's edge that is closed for this request")
      ->type_name("INDEX");
  AddRepeated(command, "--penalty", penalties_, "Cells that cost this much more to enter")
      ->type_name("X,Y[,W,H][@LEVEL]=COST");
}

MovementFlags::MovementFlags(CLI::App& command, const Use& use)
    : terrain_flag_(use.prefix + "terrain") {
  const auto adopt = [&](CLI::Option* option) {
    if (use.owner == nullptr) return option->group(kGroup);
    return option->group("Movement for " + use.owner->get_name())->needs(use.owner);
  };
  adopt(AddChoice(command, use.prefix + "diagonals", diagonals_, DiagonalChoices(),
                  "When a diagonal step is allowed"));
  adopt(AddRepeated(command, terrain_flag_, terrain_, "A terrain's cost, or 'blocked'"))
      ->delimiter(',')
      ->type_name("TERRAIN=COST");
  if (use.is_sight) return;
  adopt(command.add_option(use.prefix + "straight-cost", straight_cost_,
                           "The cost of a straight step"));
  adopt(command.add_option(use.prefix + "diagonal-cost", diagonal_cost_,
                           "The cost of a diagonal step"));
  CLI::Option* size = adopt(command.add_option(use.prefix + "agent-size", agent_size_,
                                               "The agent covers this many cells each way"))
                          ->transform(WholeNumber(1, UINT32_MAX));
  adopt(command.add_option(use.prefix + "agent-radius", agent_radius_,
                           "Keep this far from walls, in world units"))
      ->excludes(size);
}

absl::StatusOr<v1::Movement> MovementFlags::Movement() const {
  v1::Movement movement;
  movement.set_diagonals(static_cast<v1::Diagonals>(diagonals_));
  if (straight_cost_) movement.set_straight_cost(*straight_cost_);
  if (diagonal_cost_) movement.set_diagonal_cost(*diagonal_cost_);
  if (agent_size_) movement.set_agent_size(*agent_size_);
  if (agent_radius_) movement.set_agent_radius(*agent_radius_);
  for (const std::string& rule : terrain_) {
    ASSIGN_OR_RETURN(*movement.add_terrain(), ParseTerrainRule(terrain_flag_, rule));
  }
  return movement;
}

absl::StatusOr<v1::Movement> ParseMovement(const std::string& flags) {
  CLI::App parser;
  parser.set_help_flag();
  MovementFlags movement(parser);
  try {
    parser.parse(flags);
  } catch (const CLI::ParseError& error) {
    return Invalid(error.what(), "; write a movement's flags in quotes, as '--agent-size 2'");
  }
  return movement.Movement();
}

std::string MovementText(const v1::Movement& movement) {
  std::vector<std::string> flags;
  const auto add = [&](const auto&... parts) { flags.push_back(absl::StrCat(parts...)); };
  for (const auto& [name, value] : DiagonalChoices()) {
    if (value == movement.diagonals()) add("--diagonals ", name);
  }
  if (movement.has_straight_cost()) add("--straight-cost ", movement.straight_cost());
  if (movement.has_diagonal_cost()) add("--diagonal-cost ", movement.diagonal_cost());
  if (movement.has_agent_size()) add("--agent-size ", movement.agent_size());
  if (movement.has_agent_radius()) add("--agent-radius ", movement.agent_radius());
  for (const v1::TerrainRule& rule : movement.terrain())
    add("--terrain ", rule.terrain(), "=", rule.has_cost() ? absl::StrCat(rule.cost()) : "blocked");
  return absl::StrJoin(flags, " ");
}

}  // namespace pathfinder::cli
