#include "client/formats/roads/osm/speed_limits.h"

#include <algorithm>
#include <map>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/charconv.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace pathfinder::roads {
namespace {

using SpeedTable = std::map<absl::string_view, double>;

constexpr double kMile = 1.609344;
constexpr double kUnlimited = 130;  // Germany's advised speed.

std::optional<double> Find(const SpeedTable& table, absl::string_view key) {
  const auto found = table.find(key);
  return found == table.end() ? std::nullopt : std::optional(found->second);
}

// `region` is a country, with or without a part of it, as in "be-vlg".
std::optional<double> LimitOfZone(absl::string_view region, absl::string_view zone) {
  // clang-format off
  static const SpeedTable usual = {
      {"walk", 5}, {"living_street", 10}, {"bicycle_road", 30}, {"urban", 50}, {"rural", 80},
      {"trunk", 100}, {"expressway", 120}, {"motorway", 120}, {"none", kUnlimited},
      {"nsl_restricted", 30 * kMile}, {"nsl_single", 60 * kMile}, {"nsl_dual", 70 * kMile}};
  static const SpeedTable national = {
      {"ar:urban", 40}, {"ar:rural", 110}, {"at:rural", 100}, {"at:motorway", 130},
      {"au:rural", 100}, {"be-bru:urban", 30}, {"be-bru:rural", 70}, {"be-vlg:rural", 70},
      {"be:rural", 90}, {"bg:rural", 90}, {"bg:motorway", 140}, {"by:urban", 60}, {"by:rural", 90},
      {"by:motorway", 110}, {"cz:rural", 90}, {"cz:trunk", 110}, {"cz:motorway", 130},
      {"de:living_street", 7}, {"de:rural", 100}, {"de:motorway", kUnlimited}, {"dk:motorway", 130},
      {"ee:rural", 90}, {"es:rural", 90}, {"es:trunk", 90}, {"fr:trunk", 110}, {"fr:motorway", 130},
      {"gb:urban", 30 * kMile}, {"gb-wls:urban", 20 * kMile}, {"gb-wls:nsl_restricted", 20 * kMile},
      {"gb:rural", 60 * kMile}, {"gb:motorway", 70 * kMile}, {"hu:living_street", 20},
      {"hu:rural", 90}, {"hu:trunk", 110}, {"hu:motorway", 130}, {"it:rural", 90}, {"it:trunk", 110},
      {"it:motorway", 130}, {"lt:rural", 90}, {"lv:rural", 90}, {"nl:motorway", 130},
      {"no:motorway", 110}, {"ph:urban", 40}, {"ph:motorway", 100}, {"pl:living_street", 20},
      {"pl:rural", 90}, {"pl:motorway", 140}, {"pt:rural", 90}, {"ro:rural", 90},
      {"ro:motorway", 130}, {"ru:living_street", 20}, {"ru:urban", 60}, {"ru:rural", 90},
      {"ru:motorway", 110}, {"se:rural", 70}, {"se:motorway", 110}, {"si:rural", 90},
      {"si:motorway", 130}, {"sk:rural", 90}, {"sk:motorway", 130}, {"tr:rural", 90},
      {"ua:living_street", 20}, {"ua:rural", 90}, {"ua:trunk", 110}, {"ua:motorway", 130},
      {"za:urban", 60}, {"za:rural", 100}};
  // clang-format on
  for (const absl::string_view place : {region, region.substr(0, 2)}) {
    if (const auto limit = Find(national, absl::StrCat(place, ":", zone))) return limit;
  }
  return Find(usual, zone);
}

// One limit in lower case: "50", "30 mph", "de:rural", "de:zone:30" or "gb:zone20".
std::optional<double> ParseLimit(absl::string_view value) {
  static const SpeedTable units = {
      {"km/h", 1}, {"kmh", 1}, {"kph", 1}, {"mph", kMile}, {"knots", 1.852}};
  std::string region(value.substr(0, value.find(':')));
  if (region == "uk") region = "gb";
  value.remove_prefix(value.rfind(':') + 1);
  if (const auto limit = LimitOfZone(region, value)) return limit;
  absl::ConsumePrefix(&value, "zone");
  double number = 0;
  value.remove_prefix(absl::from_chars(value.begin(), value.end(), number).ptr - value.begin());
  const bool is_in_miles = region.starts_with("gb") || region.starts_with("us");
  const std::optional<double> unit =
      value.empty() ? (is_in_miles ? kMile : 1) : Find(units, absl::StripAsciiWhitespace(value));
  if (!unit || !(number >= 1 && number <= 500)) return std::nullopt;
  return number * *unit;
}

}  // namespace

std::optional<double> SpeedLimitOn(const Tags& way, absl::string_view direction) {
  const std::string directed = absl::StrCat("maxspeed", direction);
  // The later keys name the zone that a limit comes from, and often stand in for it.
  for (const char* key : {directed.c_str(), "maxspeed", "maxspeed:type", "source:maxspeed",
                          "zone:maxspeed", "zone:traffic"}) {
    std::optional<double> lowest;
    for (const absl::string_view item : absl::StrSplit(way[key], ';', absl::SkipEmpty())) {
      const auto limit = ParseLimit(absl::StripAsciiWhitespace(item));
      if (limit && (!lowest || *limit < *lowest)) lowest = limit;
    }
    if (lowest) return lowest;
  }
  return std::nullopt;
}

}  // namespace pathfinder::roads
