#include "client/formats/grids/saved_grid.h"

#include <algorithm>
#include <array>
#include <set>
#include <span>

#include "absl/strings/escaping.h"
#include "absl/strings/str_join.h"
#include "client/formats/cells.h"
#include "client/formats/lattice.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::formats {
namespace {

constexpr std::array<const char*, 5> kDiagonalsNames = {
    "DIAGONALS_UNSPECIFIED", "DIAGONALS_NEVER", "DIAGONALS_BOTH_SIDES_OPEN",
    "DIAGONALS_ONE_SIDE_OPEN", "DIAGONALS_ALWAYS"};

constexpr std::array<const char*, 6> kLayoutNames = {
    "LAYOUT_UNSPECIFIED",   "LAYOUT_SQUARE",          "LAYOUT_HEX_ODD_ROWS",
    "LAYOUT_HEX_EVEN_ROWS", "LAYOUT_HEX_ODD_COLUMNS", "LAYOUT_HEX_EVEN_COLUMNS"};

// The number of an enum's value; 0 if the key is absent.
absl::StatusOr<int> EnumOf(const Json& node, const char* key, std::span<const char* const> names,
                           absl::string_view what) {
  if (Member(node, key).is_null()) return 0;
  const auto found = std::ranges::find(names, TextOf(node, key));
  if (found == names.end()) return Invalid(Describe(Member(node, key)), " is no ", what);
  return static_cast<int>(found - names.begin());
}

absl::StatusOr<uint8_t> TerrainOf(const Json& node) {
  ASSIGN_OR_RETURN(const int terrain, IntOf(node, "terrain", 0));
  if (terrain >= 0 && terrain < kTerrainCount) return static_cast<uint8_t>(terrain);
  return Invalid("terrain ", terrain, " is not 0 to 255");
}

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
  ASSIGN_OR_RETURN(const std::optional<double> stretch, OptionalNumber(node, "yScale", "y_scale"));
  frame.y_scale = stretch.value_or(0);
  return frame;
}

absl::StatusOr<TerrainRule> ReadRule(const Json& node) {
  TerrainRule rule;
  ASSIGN_OR_RETURN(rule.terrain, TerrainOf(node));
  if (Member(node, "blocked") != true) {
    ASSIGN_OR_RETURN(rule.cost, NumberOf(node, "cost"));
  }
  return rule;
}

absl::StatusOr<Movement> ReadMovement(const Json& node) {
  Movement movement;
  ASSIGN_OR_RETURN(const int diagonals,
                   EnumOf(node, "diagonals", kDiagonalsNames, "rule for diagonals"));
  movement.diagonals = static_cast<Diagonals>(diagonals);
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

absl::StatusOr<std::string> ReadByteForEachCell(const Json& document, const char* key,
                                                const GridMap& map) {
  std::string bytes;
  if (!Member(document, key).is_string() || !absl::Base64Unescape(TextOf(document, key), &bytes)) {
    return Invalid("'", key, "' is not base64");
  }
  if (bytes.size() == map.Index(0, 0, map.levels)) return bytes;
  return Invalid("'", key, "' holds ", Count(bytes.size(), "byte"), ", not ", map.width, " x ",
                 map.height, map.levels > 1 ? absl::StrCat(" x ", map.levels) : "");
}

absl::StatusOr<Place> ReadLinkEnd(const Json& node, const GridMap& map) {
  Place place;
  if (const Json& point = Member(node, "point"); point.is_object()) {
    ASSIGN_OR_RETURN(const double x, NumberOf(point, "x", 0));
    ASSIGN_OR_RETURN(const double y, NumberOf(point, "y", 0));
    place = Lattice{map.frame, map.layout}.CellAt({x, y});
  } else if (const Json& cell = Member(node, "cell"); cell.is_object()) {
    ASSIGN_OR_RETURN(place.x, IntOf(cell, "x", 0));
    ASSIGN_OR_RETURN(place.y, IntOf(cell, "y", 0));
  } else {
    return Invalid("has no 'cell' or 'point'");
  }
  ASSIGN_OR_RETURN(place.level, IntOf(node, "level", 0));
  RETURN_IF_ERROR(CheckOnMap(place, map));
  return place;
}

absl::StatusOr<Link> ReadLink(const Json& node, const GridMap& map) {
  Link link;
  ASSIGN_OR_RETURN(const double id, NumberOf(node, "id", 0));
  ASSIGN_OR_RETURN(link.id, AsLinkId(id));
  ASSIGN_OR_RETURN(link.start, At("start", ReadLinkEnd(Member(node, "start"), map)));
  ASSIGN_OR_RETURN(link.end, At("end", ReadLinkEnd(Member(node, "end"), map)));
  ASSIGN_OR_RETURN(link.cost, NumberOf(node, "cost", 0));
  ASSIGN_OR_RETURN(link.terrain, TerrainOf(node));
  link.two_way = Member(node, "twoWay") == true || Member(node, "two_way") == true;
  return link;
}

absl::Status ReadLinks(const Json& list, GridMap& map) {
  RETURN_IF_ERROR(CheckLinkCount(list.size()));
  std::set<uint32_t> ids;
  for (const Json& node : list) {
    const std::string label = absl::StrCat("links[", map.links.size(), "]");
    ASSIGN_OR_RETURN(const Link link, At(label, ReadLink(node, map)));
    if (!ids.insert(link.id).second) return Invalid(label, ": ID ", link.id, " is taken");
    map.links.push_back(link);
  }
  return absl::OkStatus();
}

std::string LinkEndAsJson(const Place& place) {
  return absl::StrCat(R"({"cell":{"x":)", place.x, R"(,"y":)", place.y, R"(},"level":)",
                      place.level, "}");
}

void AppendLinkAsJson(std::string* out, const Link& link) {
  absl::StrAppend(out, R"({"id":)", link.id, R"(,"start":)", LinkEndAsJson(link.start),
                  R"(,"end":)", LinkEndAsJson(link.end), R"(,"cost":)", Json(link.cost).dump(),
                  R"(,"terrain":)", int{link.terrain}, R"(,"twoWay":)",
                  link.two_way ? "true}" : "false}");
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
  ASSIGN_OR_RETURN(map.levels, IntOf(document, "levels", 0));
  if (map.levels == 0) map.levels = 1;
  RETURN_IF_ERROR(CheckGridSize(map.width, map.height, map.levels));
  ASSIGN_OR_RETURN(map.cells, ReadByteForEachCell(document, "cells", map));
  const Json& barred = Member(document, "barred");
  if (barred.is_string() ? !barred.get_ref<const std::string&>().empty() : !barred.is_null()) {
    ASSIGN_OR_RETURN(map.barred, ReadByteForEachCell(document, "barred", map));
  }
  ASSIGN_OR_RETURN(const int layout, EnumOf(document, "layout", kLayoutNames, "layout"));
  map.layout = static_cast<Layout>(layout);
  ASSIGN_OR_RETURN(map.frame, At("frame", ReadFrame(Member(document, "frame"))));
  ASSIGN_OR_RETURN(map.movement, At("movement", ReadMovement(Member(document, "movement"))));
  const char* prepared =
      document.contains("preparedMovements") ? "preparedMovements" : "prepared_movements";
  for (const Json& node : Member(document, prepared)) {
    ASSIGN_OR_RETURN(map.prepared_movements.emplace_back(), At(prepared, ReadMovement(node)));
  }
  RETURN_IF_ERROR(ReadLinks(Member(document, "links"), map));
  return file;
}

std::string SaveGrid(const GridMap& map) {
  Json frame;
  frame["cellSize"] = map.frame.cell_size;
  frame["origin"]["x"] = map.frame.origin_x;
  frame["origin"]["y"] = map.frame.origin_y;
  frame["yaw"] = map.frame.yaw;
  if (map.frame.y_scale != 0) frame["yScale"] = map.frame.y_scale;
  // Laid out here so that each link has a line, and the long lines of cells come last.
  std::string text = absl::StrCat("{\n  \"width\": ", map.width, ",\n  \"height\": ", map.height);
  const auto add = [&](absl::string_view key, const auto&... value) {
    absl::StrAppend(&text, ",\n  \"", key, "\": ", value...);
  };
  if (map.levels > 1) add("levels", map.levels);
  if (map.layout != Layout::kUnspecified) {
    add("layout", "\"", kLayoutNames.at(static_cast<size_t>(map.layout)), "\"");
  }
  add("frame", frame.dump());
  add("movement", MovementAsJson(map.movement).dump());
  if (!map.prepared_movements.empty()) {
    Json list;
    for (const Movement& movement : map.prepared_movements)
      list.push_back(MovementAsJson(movement));
    add("preparedMovements", list.dump());
  }
  if (!map.links.empty()) {
    add("links", "[\n    ", absl::StrJoin(map.links, ",\n    ", AppendLinkAsJson), "\n  ]");
  }
  if (!map.barred.empty()) add("barred", "\"", absl::Base64Escape(map.barred), "\"");
  add("cells", "\"", absl::Base64Escape(map.cells), "\"\n}\n");
  return text;
}

}  // namespace pathfinder::formats
