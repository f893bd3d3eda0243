#include "client/formats/fleets/agents.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "client/formats/grids/scenario.h"
#include "client/formats/status_macros.h"
#include "client/formats/table.h"
#include "client/formats/text.h"

namespace pathfinder::formats {
namespace {

constexpr char kUsualHeadings[] =
    "start_x, start_y, goal_x and goal_y, or start and goal for a graph's nodes";

// Of a start or a goal. kWhole is a node, or a place in one field.
enum Part { kWhole, kX, kY, kLevel, kPartCount };

// The column of each part of the start, and of the goal.
using EndColumns = std::array<std::optional<size_t>, kPartCount>;
using AgentColumns = std::array<EndColumns, 2>;

// Letter case, spaces, punctuation and a remark in brackets make no difference.
std::optional<std::pair<size_t, Part>> MeaningOf(absl::string_view heading) {
  static const auto kMeanings = [] {
    const std::array<std::vector<const char*>, 2> ends = {
        {{"start", "from", "source", "src", "origin", "s", "1", ""},
         {"goal", "to", "end", "target", "dest", "destination", "dst", "g", "2"}}};
    const std::pair<const char*, Part> parts[] = {
        {"", kWhole},   {"node", kWhole},  {"x", kX},         {"col", kX},
        {"column", kX}, {"lon", kX},       {"y", kY},         {"row", kY},
        {"lat", kY},    {"level", kLevel}, {"floor", kLevel}, {"z", kLevel}};
    std::map<std::string, std::pair<size_t, Part>> meanings;
    for (const size_t end : {0, 1}) {
      for (const char* name : ends[end]) {
        for (const auto& [word, part] : parts)
          meanings[absl::StrCat(name, word)] = meanings[absl::StrCat(word, name)] = {end, part};
      }
    }
    // Alone, these are data, or more often number a sheet's rows.
    for (const char* word : {"", "1", "2", "s", "g", "z", "row", "col", "column"})
      meanings.erase(word);
    return meanings;
  }();
  std::string word = absl::AsciiStrToLower(heading.substr(0, heading.find_first_of("([")));
  std::erase_if(word, [](char c) { return !absl::ascii_isalnum(c); });
  const auto found = kMeanings.find(word);
  return found == kMeanings.end() ? std::nullopt : std::optional(found->second);
}

// Unset unless the row is a header, which names parts of both ends.
absl::StatusOr<std::optional<AgentColumns>> ColumnsOfHeader(std::span<const std::string> fields) {
  AgentColumns columns;
  absl::Status repeat;
  for (size_t i = 0; i < fields.size(); ++i) {
    const auto meaning = MeaningOf(fields[i]);
    if (!meaning) continue;
    if (const auto other = std::exchange(columns[meaning->first][meaning->second], i))
      repeat = Invalid(Quote(fields[*other]), " and ", Quote(fields[i]), " mean the same");
  }
  if (columns[0] == EndColumns() || columns[1] == EndColumns()) return std::nullopt;
  RETURN_IF_ERROR(repeat);
  for (const size_t end : {0, 1}) {
    const EndColumns& has = columns[end];
    if (has[kX].has_value() != has[kY].has_value() || !(has[kX] || has[kWhole])) {
      return Invalid("the header lacks ", end == 0 ? "start_" : "goal_", has[kX] ? "y" : "x",
                     "; it needs ", kUsualHeadings);
    }
  }
  // One level is both ends'.
  if (!columns[1][kLevel]) columns[1][kLevel] = columns[0][kLevel];
  return columns;
}

absl::StatusOr<AgentColumns> ColumnsWithoutHeader(size_t count) {
  constexpr std::nullopt_t kNo = std::nullopt;
  if (count == 2) return AgentColumns{{{0, kNo, kNo, kNo}, {1, kNo, kNo, kNo}}};
  if (count == 4) return AgentColumns{{{kNo, 0, 1, kNo}, {kNo, 2, 3, kNo}}};
  return Invalid("has ", Count(count, "field"), ", and no header above says what they are; name ",
                 kUsualHeadings);
}

bool IsPlaceOrNumber(const std::string& field) {
  return std::ranges::any_of(field, absl::ascii_isdigit) &&
         field.find_first_not_of("0123456789+-.,@() eE") == std::string::npos;
}

absl::StatusOr<std::string> NumberIn(absl::string_view field) {
  std::string text = absl::StrReplaceAll(field, {{",", "."}});
  if (const std::optional<int> whole = ParseInt(text)) return absl::StrCat(*whole);
  if (double number = 0; absl::SimpleAtod(text, &number) && std::isfinite(number)) return text;
  return Invalid(Quote(field), " is not a number");
}

absl::StatusOr<std::string> PlaceIn(std::span<const std::string> fields, const EndColumns& columns,
                                    const char* end) {
  const auto field = [&](Part part) {
    return columns[part] && *columns[part] < fields.size() ? fields[*columns[part]] : "";
  };
  std::string place = field(kWhole);
  if (columns[kX] ? field(kX).empty() || field(kY).empty() : place.empty())
    return Invalid("has no ", end);
  if (columns[kX]) {
    ASSIGN_OR_RETURN(const std::string x, NumberIn(field(kX)));
    ASSIGN_OR_RETURN(const std::string y, NumberIn(field(kY)));
    place = absl::StrCat(x, ",", y);
  } else if (const std::optional<int> node = ParseInt(place)) {
    place = absl::StrCat(*node);
  }
  if (field(kLevel).empty()) return place;
  ASSIGN_OR_RETURN(const std::string level, NumberIn(field(kLevel)));
  return absl::StrCat(place, "@", level);
}

absl::StatusOr<AgentList> ParseAgentTable(absl::string_view text) {
  AgentList list;
  std::optional<AgentColumns> columns;
  std::optional<size_t> width;  // Of rows with no header.
  size_t title_width = 0;       // Of the last row that was neither a header nor a comment.
  RETURN_IF_ERROR(ForEachRow(text, [&](int line, std::span<const std::string> fields) {
    while (!fields.empty() && fields.back().empty()) fields = fields.first(fields.size() - 1);
    if (fields.empty() || absl::EqualsIgnoreCase(fields[0], "total")) return absl::OkStatus();
    // A title may hold a number too.
    const size_t numbers = std::ranges::count_if(fields, IsPlaceOrNumber);
    const bool is_data = numbers >= 2 && 2 * numbers > fields.size();
    const bool has_hash = fields[0].starts_with('#');
    if (!columns) {
      ASSIGN_OR_RETURN(columns, ColumnsOfHeader(fields));
      if (columns || has_hash) return absl::OkStatus();
      if (!is_data) {
        title_width = fields.size();
        return absl::OkStatus();
      }
      if (title_width == fields.size())
        return Invalid("the row above is neither an agent nor a known header; name ",
                       kUsualHeadings);
      width = fields.size();
      ASSIGN_OR_RETURN(columns, ColumnsWithoutHeader(*width));
    }
    const absl::StatusOr<std::string> start = PlaceIn(fields, (*columns)[0], "start");
    const absl::StatusOr<std::string> goal = PlaceIn(fields, (*columns)[1], "goal");
    // "#7" may also be an agent's name.
    if (has_hash && !(start.ok() && goal.ok() && IsPlaceOrNumber(*start))) return absl::OkStatus();
    if (width && fields.size() != *width)
      return Invalid("has ", Count(fields.size(), "field"), ", but the rows above have ", *width);
    if (!start.ok() || !goal.ok()) return (start.ok() ? goal : start).status();
    list.rows.push_back({line, *start, *goal});
    return absl::OkStatus();
  }));
  if (list.rows.empty())
    return Invalid("lists no agents; write a row for each, under ", kUsualHeadings);
  return list;
}

}  // namespace

absl::StatusOr<AgentList> ReadAgents(const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(const std::string text, At(path.string(), ReadText(path)));
  if (ExtensionOf(path) != ".scen" &&
      !absl::StartsWithIgnoreCase(Lines(text).Next().value_or(""), "version ")) {
    return At(path.string(), ParseAgentTable(text));
  }
  ASSIGN_OR_RETURN(const Scenario scenario, ReadScenario(path));
  AgentList list = {{}, scenario.map_width, scenario.map_height};
  for (const ScenarioRow& row : scenario.rows) {
    list.rows.push_back({row.line, absl::StrCat(row.start_x, ",", row.start_y),
                         absl::StrCat(row.goal_x, ",", row.goal_y)});
  }
  return list;
}

}  // namespace pathfinder::formats
