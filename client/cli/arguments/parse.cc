#include "client/cli/arguments/parse.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "client/cli/core/output.h"
#include "client/formats/grid_map.h"
#include "client/formats/status_macros.h"

namespace pathfinder::cli {
namespace {

// The parts of "3,4" or "(3, 4)".
std::vector<absl::string_view> SplitTuple(absl::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  if (absl::StartsWith(text, "(") && absl::EndsWith(text, ")"))
    text = text.substr(1, text.size() - 2);
  return absl::StrSplit(text, ',');
}

// Takes "@LEVEL" off the end of `text`. With none, the level is 0.
absl::StatusOr<uint32_t> ConsumeLevel(absl::string_view& text) {
  const size_t at = text.find('@');
  uint32_t level = 0;
  if (at != absl::string_view::npos && !absl::SimpleAtoi(text.substr(at + 1), &level)) {
    return Invalid("'", text, "' does not end in a level; write a whole number after the @");
  }
  text = text.substr(0, at);
  return level;
}

bool IsWord(absl::string_view text, absl::string_view word) {
  return absl::EqualsIgnoreCase(absl::StripAsciiWhitespace(text), word);
}

absl::StatusOr<v1::Location> ParseCell(absl::string_view text, const v1::MapInfo& map) {
  const auto parts = SplitTuple(text);
  int32_t x = 0;
  int32_t y = 0;
  if (parts.size() != 2 || !absl::SimpleAtoi(parts[0], &x) || !absl::SimpleAtoi(parts[1], &y)) {
    return Invalid("'", text, "' is not a cell; write X,Y");
  }
  if (static_cast<uint32_t>(x) >= map.width() || static_cast<uint32_t>(y) >= map.height()) {
    return Invalid("cell ", x, ",", y, " is outside the map, which has width ", map.width(),
                   " and height ", map.height(), " (for world units, add --world)");
  }
  return AtCell(x, y);
}

absl::StatusOr<v1::Location> ParsePointOrNode(absl::string_view text, bool graph) {
  if (uint32_t node = 0; graph && absl::SimpleAtoi(text, &node)) return AtNode(node);
  const auto parts = SplitTuple(text);
  double x = 0;
  double y = 0;
  if (parts.size() != 2 || !absl::SimpleAtod(parts[0], &x) || !absl::SimpleAtod(parts[1], &y)) {
    return Invalid("'", text, "' is not a place; write ",
                   graph ? "a node's number, X,Y or LON,LAT" : "X,Y");
  }
  return AtPoint(x, y);
}

}  // namespace

absl::StatusOr<absl::Duration> ParseTime(absl::string_view what, absl::string_view text) {
  absl::Duration time;
  const bool parsed =
      absl::ParseDuration(text, &time) || absl::ParseDuration(absl::StrCat(text, "s"), &time);
  constexpr absl::Duration kCentury = absl::Hours(24 * 36525);
  if (!parsed || time <= absl::ZeroDuration() || time > kCentury) {
    return Invalid(what, " is '", text, "'; write a positive time such as 500ms, 90s, 10m or 24h");
  }
  return time;
}

absl::StatusOr<google::protobuf::Duration> ParseDuration(absl::string_view what,
                                                         absl::string_view text) {
  ASSIGN_OR_RETURN(const absl::Duration time, ParseTime(what, text));
  const timespec parts = absl::ToTimespec(time);
  google::protobuf::Duration duration;
  duration.set_seconds(parts.tv_sec);
  duration.set_nanos(static_cast<int32_t>(parts.tv_nsec));
  return duration;
}

absl::StatusOr<google::protobuf::Duration> ParseTtl(absl::string_view text) {
  return ParseDuration("--ttl", text);
}

absl::StatusOr<v1::Rect> ParseRect(absl::string_view what, absl::string_view text) {
  ASSIGN_OR_RETURN(const uint32_t level, formats::At(what, ConsumeLevel(text)));
  const auto parts = SplitTuple(text);
  int32_t values[] = {0, 0, 1, 1};
  bool parsed = parts.size() == 2 || parts.size() == 4;
  for (size_t i = 0; parsed && i < parts.size(); ++i)
    parsed = absl::SimpleAtoi(parts[i], &values[i]);
  if (!parsed || values[2] < 1 || values[3] < 1) {
    return Invalid(what, ": '", text,
                   "' is not a rectangle of cells; write X,Y or X,Y,WIDTH,HEIGHT");
  }
  return OnLevel(level, CellRect(values[0], values[1], values[2], values[3]));
}

absl::StatusOr<v1::Rect> ParseRegion(absl::string_view what, absl::string_view text,
                                     const v1::MapInfo& map) {
  if (!absl::StartsWith(text, "@")) return ParseRect(what, text);
  ASSIGN_OR_RETURN(const uint32_t level, formats::At(what, ConsumeLevel(text)));
  return OnLevel(level, CellRect(0, 0, map.width(), map.height()));
}

absl::StatusOr<v1::Penalty> ParsePenalty(absl::string_view text) {
  const std::vector<absl::string_view> parts = absl::StrSplit(text, '=');
  double cost = 0;
  if (parts.size() != 2 || !absl::SimpleAtod(parts[1], &cost)) {
    return Invalid("--penalty: '", text,
                   "' is not a penalty; write X,Y=COST or X,Y,WIDTH,HEIGHT=COST");
  }
  ASSIGN_OR_RETURN(const v1::Rect region, ParseRect("--penalty", parts[0]));
  return PenaltyOn(region, cost);
}

absl::Status CheckLevel(absl::string_view what, uint32_t level, const v1::MapInfo& map) {
  if (level == 0 || level < map.levels()) return absl::OkStatus();
  return Invalid(
      what, ": there is no level ", level, "; ", map.map_id(), " has ",
      map.levels() > 1 ? absl::StrCat("levels 0 to ", map.levels() - 1) : "only level 0");
}

absl::StatusOr<uint32_t> ParseEdge(absl::string_view what, absl::string_view text) {
  if (uint32_t edge = 0; absl::SimpleAtoi(text, &edge)) return edge;
  return Invalid(what, ": '", text, "' is not an edge; write its index, from 0");
}

absl::StatusOr<uint32_t> ParseTerrain(absl::string_view what, absl::string_view text) {
  if (IsWord(text, "open")) return formats::kOpen;
  if (IsWord(text, "wall")) return formats::kWall;
  uint32_t terrain = 0;
  if (absl::SimpleAtoi(text, &terrain) && terrain < formats::kTerrainCount) return terrain;
  return Invalid(what, ": '", text, "' is not a terrain; write 0 to 255, open or wall");
}

absl::StatusOr<v1::TerrainRule> ParseTerrainRule(absl::string_view what, absl::string_view text) {
  const std::vector<absl::string_view> parts = absl::StrSplit(text, '=');
  v1::TerrainRule rule;
  if (double cost = 0; parts.size() == 2 && absl::SimpleAtod(parts[1], &cost)) {
    rule.set_cost(cost);
  } else if (parts.size() == 2 && (IsWord(parts[1], "blocked") || IsWord(parts[1], "wall"))) {
    rule.set_blocked(true);
  } else {
    return Invalid(what, ": '", text, "' is not a rule; write TERRAIN=COST or TERRAIN=blocked");
  }
  ASSIGN_OR_RETURN(const uint32_t terrain, ParseTerrain(what, parts[0]));
  rule.set_terrain(terrain);
  return rule;
}

absl::StatusOr<v1::Location> ParseMeshPoint(absl::string_view text) {
  const auto parts = SplitTuple(text);
  double values[3] = {};
  bool parsed = parts.size() == 3;
  for (size_t i = 0; parsed && i < parts.size(); ++i)
    parsed = absl::SimpleAtod(parts[i], &values[i]);
  if (!parsed) return Invalid("'", text, "' is not a point on a mesh; write X,Y,Z");
  return AtPoint(values[0], values[1], values[2]);
}

absl::StatusOr<std::vector<v1::Location>> ParsePlaces(const std::vector<std::string>& texts,
                                                      const v1::MapInfo& map, bool world) {
  const bool graph = map.width() == 0;
  const bool cells = !graph && !world && std::ranges::none_of(texts, [](const std::string& text) {
    return absl::StrContains(text, '.');
  });
  std::vector<v1::Location> places;
  for (const std::string& text : texts) {
    absl::string_view place = text;
    ASSIGN_OR_RETURN(const uint32_t level, ConsumeLevel(place));
    RETURN_IF_ERROR(CheckLevel(text, level, map));
    ASSIGN_OR_RETURN(places.emplace_back(), map.kind() == v1::MAP_KIND_MESH ? ParseMeshPoint(place)
                                            : cells                         ? ParseCell(place, map)
                                                    : ParsePointOrNode(place, graph));
    places.back().set_level(level);
  }
  return places;
}

}  // namespace pathfinder::cli
