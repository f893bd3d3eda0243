#include "client/formats/grids/worlds/link_columns.h"

#include <array>
#include <initializer_list>
#include <map>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace pathfinder::formats {
namespace {

std::map<std::string, LinkColumn> AllHeadings() {
  using enum LinkColumn;
  std::map<std::string, LinkColumn> headings = {
      {"id", kId},           {"linkid", kId},     {"cost", kCost},       {"weight", kCost},
      {"terrain", kTerrain}, {"twoway", kTwoWay}, {"bothways", kTwoWay}, {"bidirectional", kTwoWay},
      {"oneway", kOneWay}};
  const auto add_end = [&](std::initializer_list<absl::string_view> ends, LinkColumn x,
                           LinkColumn y, LinkColumn level) {
    const std::pair<absl::string_view, LinkColumn> parts[] = {
        {"x", x},         {"col", x},       {"column", x},  {"y", y},    {"row", y},
        {"level", level}, {"floor", level}, {"map", level}, {"z", level}};
    for (const absl::string_view end : ends) {
      for (const auto& [part, column] : parts) {
        headings[absl::StrCat(end, part)] = column;
        headings[absl::StrCat(part, end)] = column;
      }
    }
  };
  add_end({"from", "start", "source", "src", "1", ""}, kFromX, kFromY, kFromLevel);
  add_end({"to", "end", "target", "dest", "destination", "dst", "2"}, kToX, kToY, kToLevel);
  // Alone, these more often number a sheet's rows, or give a height.
  for (const char* heading : {"row", "col", "column", "z"}) headings.erase(heading);
  return headings;
}

}  // namespace

std::optional<LinkColumn> ColumnOfHeading(absl::string_view heading) {
  static const std::map<std::string, LinkColumn> kHeadings = AllHeadings();
  std::string word = absl::AsciiStrToLower(heading.substr(0, heading.find_first_of("([")));
  std::erase_if(word, [](char c) { return !absl::ascii_isalnum(c); });
  const auto found = kHeadings.find(word);
  return found == kHeadings.end() ? std::nullopt : std::optional(found->second);
}

absl::string_view UsualHeading(LinkColumn column) {
  constexpr std::array<absl::string_view, 11> kUsual = {"from_x",  "from_y",   "from_level", "to_x",
                                                        "to_y",    "to_level", "id",         "cost",
                                                        "terrain", "two_way",  "one_way"};
  return kUsual.at(static_cast<size_t>(column));
}

}  // namespace pathfinder::formats
