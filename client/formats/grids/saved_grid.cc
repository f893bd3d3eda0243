#include "client/formats/grids/saved_grid.h"

#include <algorithm>
#include <array>

#include "absl/strings/escaping.h"
#include "client/formats/cells.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::formats {
namespace {

constexpr std::array<const char*, 5> kDiagonalsNames = {
    "DIAGONALS_UNSPECIFIED", "DIAGONALS_NEVER", "DIAGONALS_BOTH_SIDES_OPEN",
    "DIAGONALS_ONE_SIDE_OPEN", "DIAGONALS_ALWAYS"};

// Protobuf's JSON form allows both spellings of a field's name.
absl::StatusOr<std::optional<double>> OptionalNumber(const Json& node, const char* camel_case,
                                                     const char* snake_case) {
  const char* key = node.contains(camel_case) ? camel_case : snake_case;
  if (Member(node, key).is_null()) return std::nullopt;
  return NumberOf(node, key);
}

absl::StatusOr<Frame> ReadFrame(const Json& node) {
  Frame frame;
  ASSIGN_OR_RETURN(const std::optional<double> size, OptionalNumber(node, "cellSize", "cell_size"));
  frame.cell_size = size.value_or(0);
  ASSIGN_OR_RETURN(frame.origin_x, NumberOf(Member(node, "origin"), "x", 0));
  ASSIGN_OR_RETURN(frame.origin_y, NumberOf(Member(node, "origin"), "y", 0));
  ASSIGN_OR_RETURN(frame.yaw, NumberOf(node, "yaw", 0));
  return frame;
}

absl::StatusOr<TerrainRule> ReadRule(const Json& node) {
  ASSIGN_OR_RETURN(const int terrain, IntOf(node, "terrain", 0));
  if (terrain < 0 || terrain >= kTerrainCount)
    return Invalid("terrain ", terrain, " is not 0 to 255");
  TerrainRule rule{static_cast<uint8_t>(terrain), std::nullopt};
  if (Member(node, "blocked") != true) {
    ASSIGN_OR_RETURN(rule.cost, NumberOf(node, "cost"));
  }
  return rule;
}

absl::StatusOr<Movement> ReadMovement(const Json& node) {
  Movement movement;
  if (const Json& name = Member(node, "diagonals"); !name.is_null()) {
    const auto* found = std::ranges::find(kDiagonalsNames, TextOf(node, "diagonals"));
    if (found == kDiagonalsNames.end()) return Invalid(Describe(name), " is no rule for diagonals");
    movement.diagonals = static_cast<Diagonals>(found - kDiagonalsNames.begin());
  }
  ASSIGN_OR_RETURN(movement.straight_cost, OptionalNumber(node, "straightCost", "straight_cost"));
  ASSIGN_OR_RETURN(movement.diagonal_cost, OptionalNumber(node, "diagonalCost", "diagonal_cost"));
  ASSIGN_OR_RETURN(movement.agent_radius, OptionalNumber(node, "agentRadius", "agent_radius"));
  ASSIGN_OR_RETURN(const std::optional<double> size,
                   OptionalNumber(node, "agentSize", "agent_size"));
  if (size) {
    const int cells = AsInt(*size).value_or(-1);
    if (cells < 0) return Invalid("the agent's size is ", *size, ", not a count of cells");
    movement.agent_size = cells;
  }
  for (const Json& rule : Member(node, "terrain")) {
    ASSIGN_OR_RETURN(movement.terrain.emplace_back(), ReadRule(rule));
  }
  return movement;
}

Json MovementAsJson(const Movement& movement) {
  Json node = Json::object();
  if (movement.diagonals != Diagonals::kUnspecified) {
    node["diagonals"] = kDiagonalsNames.at(static_cast<size_t>(movement.diagonals));
  }
  if (movement.straight_cost) node["straightCost"] = *movement.straight_cost;
  if (movement.diagonal_cost) node["diagonalCost"] = *movement.diagonal_cost;
  if (movement.agent_size) node["agentSize"] = *movement.agent_size;
  if (movement.agent_radius) node["agentRadius"] = *movement.agent_radius;
  for (const TerrainRule& rule : movement.terrain) {
    Json& entry = node["terrain"].emplace_back();
    entry["terrain"] = rule.terrain;
    entry[rule.cost ? "cost" : "blocked"] = rule.cost ? Json(*rule.cost) : Json(true);
  }
  return node;
}

}  // namespace

bool IsSavedGrid(const Json& document) { return Member(document, "cells").is_string(); }

absl::StatusOr<GridFile> ReadSavedGrid(const Json& document) {
  GridFile file;
  GridMap& map = file.map;
  ASSIGN_OR_RETURN(map.width, IntOf(document, "width"));
  ASSIGN_OR_RETURN(map.height, IntOf(document, "height"));
  RETURN_IF_ERROR(CheckGridSize(map.width, map.height));
  if (!absl::Base64Unescape(TextOf(document, "cells"), &map.cells)) {
    return Invalid("'cells' is not base64");
  }
  if (map.cells.size() != map.Index(0, map.height)) {
    return Invalid("'cells' holds ", Count(map.cells.size(), "byte"), ", not ", map.width, " x ",
                   map.height);
  }
  ASSIGN_OR_RETURN(map.frame, At("frame", ReadFrame(Member(document, "frame"))));
  ASSIGN_OR_RETURN(map.movement, At("movement", ReadMovement(Member(document, "movement"))));
  return file;
}

std::string SaveGrid(const GridMap& map) {
  Json frame;
  frame["cellSize"] = map.frame.cell_size;
  frame["origin"]["x"] = map.frame.origin_x;
  frame["origin"]["y"] = map.frame.origin_y;
  frame["yaw"] = map.frame.yaw;
  // Laid out here so that the long line of cells comes last.
  return absl::StrCat("{\n  \"width\": ", map.width, ",\n  \"height\": ", map.height,
                      ",\n  \"frame\": ", frame.dump(),
                      ",\n  \"movement\": ", MovementAsJson(map.movement).dump(),
                      ",\n  \"cells\": \"", absl::Base64Escape(map.cells), "\"\n}\n");
}

}  // namespace pathfinder::formats
