#include "client/formats/roads/osm/profile.h"

#include <algorithm>
#include <initializer_list>
#include <map>
#include <span>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/charconv.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace pathfinder::roads {
namespace {

using SpeedTable = std::map<absl::string_view, double>;

constexpr double kWalkingSpeed = 5;
constexpr double kStairsSpeed = 2.5;
constexpr double kOffRoadSpeed = 15;

absl::string_view Tag(const osmium::TagList& tags, absl::string_view key) {
  return tags.get_value_by_key(std::string(key).c_str(), "");
}

bool IsOneOf(absl::string_view value, std::initializer_list<absl::string_view> choices) {
  return std::ranges::find(choices, value) != choices.end();
}

// Whether any item of a list such as "psv; motorcar" is one of `choices`.
bool ListsOneOf(absl::string_view list, std::span<const absl::string_view> choices) {
  for (const absl::string_view item : absl::StrSplit(list, ';')) {
    if (std::ranges::count(choices, absl::StripAsciiWhitespace(item)) > 0) return true;
  }
  return false;
}

std::optional<double> Find(const SpeedTable& table, absl::string_view key) {
  const auto found = table.find(key);
  return found == table.end() ? std::nullopt : std::optional(found->second);
}

// The transport modes that the profile belongs to, the narrowest first.
std::span<const absl::string_view> Modes(Profile profile) {
  static constexpr absl::string_view kCar[] = {"motorcar", "motor_vehicle", "vehicle"};
  static constexpr absl::string_view kFoot[] = {"foot"};
  if (profile == Profile::kCar) return kCar;
  return kFoot;
}

// Whether an access value admits the public; nothing if it is missing or unknown.
std::optional<bool> Admits(absl::string_view value) {
  static constexpr absl::string_view kOpen[] = {
      "yes", "permissive", "designated", "official", "destination", "customers", "public"};
  static constexpr absl::string_view kClosed[] = {
      "no",  "private", "agricultural", "forestry", "delivery",   "emergency", "psv",
      "bus", "taxi",    "military",     "permit",   "restricted", "residents", "use_sidepath"};
  if (ListsOneOf(value, kOpen)) return true;
  if (ListsOneOf(value, kClosed)) return false;
  return std::nullopt;
}

// The verdict of the narrowest of the profile's own tags. `direction` is a key suffix, or empty.
std::optional<bool> ModeAccess(const osmium::TagList& tags, Profile profile,
                               absl::string_view direction) {
  for (const absl::string_view mode : Modes(profile)) {
    if (const auto open = Admits(Tag(tags, absl::StrCat(mode, direction)))) return open;
    if (const auto open = Admits(Tag(tags, mode))) return open;
  }
  return std::nullopt;
}

// The speed on a kind of highway that is open to the profile by default.
std::optional<double> UsualSpeed(const osmium::TagList& way, Profile profile) {
  static const SpeedTable car_speeds = {
      {"motorway", 100}, {"motorway_link", 50}, {"trunk", 80},        {"trunk_link", 40},
      {"primary", 60},   {"primary_link", 35},  {"secondary", 50},    {"secondary_link", 30},
      {"tertiary", 40},  {"tertiary_link", 25}, {"unclassified", 30}, {"residential", 25},
      {"road", 25},      {"service", 15},       {"living_street", 10}};
  const absl::string_view highway = Tag(way, "highway");
  const std::optional<double> driving = Find(car_speeds, highway);
  if (profile == Profile::kCar) {
    return Tag(way, "service") == "emergency_access" ? std::nullopt : driving;
  }
  if (absl::StartsWith(highway, "motorway") || Tag(way, "motorroad") == "yes") return std::nullopt;
  if (highway == "steps") return kStairsSpeed;
  const bool walkable = driving || IsOneOf(highway, {"footway", "path", "pedestrian", "track",
                                                     "corridor", "platform", "elevator"});
  return walkable ? std::optional(kWalkingSpeed) : std::nullopt;
}

double SpeedToward(const osmium::TagList& way, Profile profile, absl::string_view direction) {
  const std::optional<double> usual = UsualSpeed(way, profile);
  std::optional<bool> open = ModeAccess(way, profile, direction);
  if (!open && usual) open = Admits(Tag(way, absl::StrCat("access", direction)));
  if (!open && usual) open = Admits(Tag(way, "access"));
  if (!open.value_or(usual.has_value())) return 0;
  if (profile == Profile::kFoot) return usual.value_or(kWalkingSpeed);
  if (const auto limit = ParseMaxSpeed(Tag(way, absl::StrCat("maxspeed", direction))))
    return *limit;
  return ParseMaxSpeed(Tag(way, "maxspeed")).value_or(usual.value_or(kOffRoadSpeed));
}

// The `oneway` value that binds the profile, stated or implied.
absl::string_view OneWay(const osmium::TagList& way, Profile profile) {
  for (const absl::string_view mode : Modes(profile)) {
    if (const auto value = Tag(way, absl::StrCat("oneway:", mode)); !value.empty()) return value;
  }
  if (profile == Profile::kFoot) return "no";
  if (const auto value = Tag(way, "oneway"); !value.empty()) return value;
  const bool implied = IsOneOf(Tag(way, "junction"), {"roundabout", "circular"}) ||
                       Tag(way, "highway") == "motorway";
  return implied ? "yes" : "no";
}

// One limit, with no list around it.
std::optional<double> ParseLimit(absl::string_view value) {
  static const SpeedTable units = {{"", 1},    {"km/h", 1},       {"kmh", 1},
                                   {"kph", 1}, {"mph", 1.609344}, {"knots", 1.852}};
  // Values such as "FR:urban" stand for a country's default; these are the commonest.
  static const SpeedTable zones = {{"walk", kWalkingSpeed}, {"living_street", 10}, {"zone20", 20},
                                   {"zone30", 30},          {"urban", 50},         {"rural", 80},
                                   {"nsl_single", 96},      {"nsl_dual", 112},     {"trunk", 100},
                                   {"motorway", 120},       {"none", 130}};
  value.remove_prefix(value.rfind(':') + 1);
  if (const auto zone = Find(zones, value)) return zone;
  double number = 0;
  const char* unit_start = absl::from_chars(value.begin(), value.end(), number).ptr;
  const auto unit =
      Find(units, absl::StripAsciiWhitespace(value.substr(unit_start - value.begin())));
  if (!unit || !(number >= 1 && number <= 500)) return std::nullopt;
  return number * *unit;
}

}  // namespace

WaySpeeds SpeedsOn(const osmium::TagList& way, Profile profile) {
  const bool is_highway = !IsOneOf(
      Tag(way, "highway"), {"", "no", "proposed", "planned", "construction", "abandoned", "razed"});
  if (!is_highway || Tag(way, "impassable") == "yes") return {};
  if (profile == Profile::kCar && (Tag(way, "area") == "yes" || Tag(way, "highway") == "steps")) {
    return {};
  }
  const absl::string_view one_way = OneWay(way, profile);
  if (one_way == "reversible") return {};  // Which way it runs depends on the hour.
  WaySpeeds speeds;
  if (!IsOneOf(one_way, {"-1", "reverse"})) speeds.forward = SpeedToward(way, profile, ":forward");
  if (!IsOneOf(one_way, {"yes", "true", "1"})) {
    speeds.backward = SpeedToward(way, profile, ":backward");
  }
  return speeds;
}

bool IsBarrier(const osmium::TagList& node, Profile profile) {
  const absl::string_view barrier = Tag(node, "barrier");
  if (IsOneOf(barrier, {"", "no"})) return false;
  if (const auto open = ModeAccess(node, profile, "")) return !*open;
  if (Tag(node, "locked") == "yes") return true;
  if (const auto open = Admits(Tag(node, "access"))) return !*open;
  if (profile == Profile::kFoot) {
    return IsOneOf(barrier, {"wall", "fence", "hedge", "retaining_wall", "city_wall", "ditch"});
  }
  if (barrier == "kerb") return Tag(node, "kerb") == "raised";
  return !IsOneOf(
      barrier, {"gate", "lift_gate", "swing_gate", "sliding_gate", "toll_booth", "border_control",
                "cattle_grid", "entrance", "sally_port", "arch", "height_restrictor"});
}

std::optional<double> ParseMaxSpeed(absl::string_view value) {
  std::optional<double> lowest;
  for (const absl::string_view item : absl::StrSplit(value, ';')) {
    const auto limit = ParseLimit(absl::AsciiStrToLower(absl::StripAsciiWhitespace(item)));
    if (limit && (!lowest || *limit < *lowest)) lowest = limit;
  }
  return lowest;
}

absl::string_view RestrictionOn(const osmium::TagList& relation, Profile profile) {
  if (ListsOneOf(Tag(relation, "except"), Modes(profile))) return {};
  absl::string_view rule;
  for (const absl::string_view mode : Modes(profile)) {
    const std::string key = absl::StrCat("restriction:", mode);
    if (rule.empty()) rule = Tag(relation, key);
    if (rule.empty() && Tag(relation, "type") == key) rule = Tag(relation, "restriction");
  }
  if (rule.empty() && profile == Profile::kCar && Tag(relation, "type") == "restriction") {
    rule = Tag(relation, "restriction");
  }
  const bool known = absl::StartsWith(rule, "no_") || absl::StartsWith(rule, "only_");
  return known && !absl::EndsWith(rule, "_on_red") ? rule : absl::string_view();
}

}  // namespace pathfinder::roads
