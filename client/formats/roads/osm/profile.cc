#include "client/formats/roads/osm/profile.h"

#include <algorithm>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/formats/roads/osm/speed_limits.h"

namespace pathfinder::roads {
namespace {

constexpr double kWalkingSpeed = 5;
constexpr double kStairsSpeed = 2.5;
constexpr double kOffRoadSpeed = 15;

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

// The transport modes that the profile belongs to, the narrowest first.
std::span<const absl::string_view> Modes(Profile profile) {
  static constexpr absl::string_view kCar[] = {"motorcar", "motor_vehicle", "vehicle"};
  static constexpr absl::string_view kFoot[] = {"foot"};
  if (profile == Profile::kCar) return kCar;
  return kFoot;
}

// What an access value means to the public; nothing if it is missing or unknown.
std::optional<Access> Admits(absl::string_view value) {
  static constexpr absl::string_view kOpen[] = {"yes", "permissive", "designated", "official",
                                                "public"};
  static constexpr absl::string_view kLocal[] = {"destination", "customers", "customer"};
  static constexpr absl::string_view kClosed[] = {
      "no",  "private", "agricultural", "forestry", "delivery",   "emergency", "psv",
      "bus", "taxi",    "military",     "permit",   "restricted", "residents", "use_sidepath"};
  if (ListsOneOf(value, kOpen)) return Access::kOpen;
  if (ListsOneOf(value, kLocal)) return Access::kLocal;
  if (ListsOneOf(value, kClosed)) return Access::kClosed;
  return std::nullopt;
}

// The verdict of the narrowest of the profile's own tags. `direction` is a key suffix, or empty.
std::optional<Access> ModeAccess(const Tags& tags, Profile profile, absl::string_view direction) {
  for (const absl::string_view mode : Modes(profile)) {
    if (const auto open = Admits(tags[absl::StrCat(mode, direction)])) return open;
    if (const auto open = Admits(tags[mode])) return open;
  }
  return std::nullopt;
}

// Walkways that need no `highway` tag.
bool IsPierOrPlatform(const Tags& way) {
  return way["man_made"] == "pier" || way["railway"] == "platform" ||
         way["public_transport"] == "platform";
}

// Whether it is of no use to the profile, whatever its access tags say.
bool IsUnfit(const Tags& way, Profile profile) {
  const absl::string_view highway = way["highway"];
  if (IsOneOf(highway, {"no", "proposed", "planned", "construction", "abandoned", "razed"}) ||
      way["impassable"] == "yes") {
    return true;
  }
  if (profile == Profile::kCar) return IsOneOf(highway, {"", "steps"}) || way["area"] == "yes";
  // From grade T4 on, a walker needs hands to get ahead.
  return (highway.empty() && !IsPierOrPlatform(way)) || highway == "via_ferrata" ||
         absl::StrContains(way["sac_scale"], "alpine_hiking");
}

// The speed on a kind of highway that is open to the profile by default.
std::optional<double> UsualSpeed(const Tags& way, Profile profile) {
  static const std::map<absl::string_view, double> car_speeds = {
      {"motorway", 100}, {"motorway_link", 50}, {"trunk", 80},        {"trunk_link", 40},
      {"primary", 60},   {"primary_link", 35},  {"secondary", 50},    {"secondary_link", 30},
      {"tertiary", 40},  {"tertiary_link", 25}, {"unclassified", 30}, {"residential", 25},
      {"road", 25},      {"service", 15},       {"living_street", 10}};
  const absl::string_view highway = way["highway"];
  std::optional<double> driving;
  if (car_speeds.contains(highway)) driving = car_speeds.at(highway);
  if (profile == Profile::kCar) {
    return way["service"] == "emergency_access" ? std::nullopt : driving;
  }
  if (absl::StartsWith(highway, "motorway") || way["motorroad"] == "yes") return std::nullopt;
  if (highway == "steps") return kStairsSpeed;
  const bool walkable = driving || (highway.empty() && IsPierOrPlatform(way)) ||
                        IsOneOf(highway, {"footway", "path", "pedestrian", "track", "corridor",
                                          "platform", "elevator"});
  return walkable ? std::optional(kWalkingSpeed) : std::nullopt;
}

Lane LaneToward(const Tags& way, Profile profile, absl::string_view direction) {
  const std::optional<double> usual = UsualSpeed(way, profile);
  std::optional<Access> access = ModeAccess(way, profile, direction);
  if (!access && !usual) return {};
  if (!access) access = Admits(way[absl::StrCat("access", direction)]);
  if (!access) access = Admits(way["access"]);
  const double speed = profile == Profile::kFoot
                           ? usual.value_or(kWalkingSpeed)
                           : SpeedLimitOn(way, direction).value_or(usual.value_or(kOffRoadSpeed));
  return {access.value_or(Access::kOpen), speed};
}

// The `oneway` value that binds the profile, stated or implied.
absl::string_view OneWay(const Tags& way, Profile profile) {
  for (const absl::string_view mode : Modes(profile)) {
    if (const auto value = way[absl::StrCat("oneway:", mode)]; !value.empty()) return value;
  }
  if (profile == Profile::kFoot) return "no";
  if (const auto value = way["oneway"]; !value.empty()) return value;
  const bool implied =
      IsOneOf(way["junction"], {"roundabout", "circular"}) || way["highway"] == "motorway";
  return implied ? "yes" : "no";
}

// Whether a node's access tags are about something else than the way through it: a car park or a
// shop that is mapped on the way, or the path that crosses.
bool TagsAreOfSomethingElse(const Tags& node) {
  return !IsOneOf(node["amenity"], {"", "parking_entrance"}) || !node["shop"].empty() ||
         !node["leisure"].empty() || !node["tourism"].empty() || node["highway"] == "crossing";
}

// With no word on access.
bool LetsThrough(const Tags& node, Profile profile) {
  const absl::string_view barrier = node["barrier"];
  if (profile == Profile::kFoot) {
    return !IsOneOf(barrier, {"wall", "fence", "hedge", "retaining_wall", "city_wall", "ditch",
                              "cable_barrier", "guard_rail", "handrail"});
  }
  if (barrier == "kerb") return node["kerb"] != "raised";
  return IsOneOf(barrier,
                 {"", "no", "gate", "lift_gate", "swing_gate", "sliding_gate", "bump_gate",
                  "hampshire_gate", "sliding_beam", "toll_booth", "border_control", "cattle_grid",
                  "entrance", "sally_port", "coupure", "arch", "height_restrictor", "spikes"});
}

// No car gets through these, so their `access` is about those who can.
bool IsForWalkers(absl::string_view barrier) {
  return absl::EndsWith(barrier, "stile") ||
         IsOneOf(barrier, {"kissing_gate", "wicket_gate", "cycle_barrier", "motorcycle_barrier"});
}

}  // namespace

Lanes LanesOf(const Tags& way, Profile profile) {
  if (IsUnfit(way, profile)) return {};
  const absl::string_view one_way = OneWay(way, profile);
  if (one_way == "reversible") return {};  // Which way it runs depends on the hour.
  Lanes lanes;
  if (!IsOneOf(one_way, {"-1", "reverse"})) lanes.forward = LaneToward(way, profile, ":forward");
  if (!IsOneOf(one_way, {"yes", "true", "1"})) {
    lanes.backward = LaneToward(way, profile, ":backward");
  }
  return lanes;
}

Access AccessThrough(const Tags& node, Profile profile) {
  const absl::string_view barrier = node["barrier"];
  if (node.pairs.empty() || (barrier.empty() && TagsAreOfSomethingElse(node))) {
    return Access::kOpen;
  }
  // Access tags say who may pass, and a lock who can. A `foot` tag still tells of a gap beside it.
  const bool is_locked = node["locked"] == "yes";
  if (is_locked && profile == Profile::kCar) return Access::kClosed;
  if (const auto access = ModeAccess(node, profile, "")) return *access;
  if (is_locked || (profile == Profile::kCar && IsForWalkers(barrier))) return Access::kClosed;
  return Admits(node["access"])
      .value_or(LetsThrough(node, profile) ? Access::kOpen : Access::kClosed);
}

bool IsTurningCircle(const Tags& node) {
  return IsOneOf(node["highway"], {"turning_circle", "turning_loop", "mini_roundabout"});
}

absl::string_view RestrictionOn(const Tags& relation, Profile profile) {
  if (ListsOneOf(relation["except"], Modes(profile))) return {};
  absl::string_view rule;
  for (const absl::string_view mode : Modes(profile)) {
    const std::string key = absl::StrCat("restriction:", mode);
    if (rule.empty()) rule = relation[key];
    if (rule.empty() && relation["type"] == key) rule = relation["restriction"];
  }
  if (rule.empty() && profile == Profile::kCar && relation["type"] == "restriction") {
    rule = relation["restriction"];
  }
  const bool known = absl::StartsWith(rule, "no_") || absl::StartsWith(rule, "only_");
  return known && !absl::EndsWith(rule, "_on_red") ? rule : absl::string_view();
}

}  // namespace pathfinder::roads
