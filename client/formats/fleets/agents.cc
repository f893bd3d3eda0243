#include "client/formats/fleets/agents.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "client/formats/comments.h"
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

struct Meaning {
  size_t end;
  Part part;
  bool is_exact;  // As against another word for it.
};

// Letter case, spaces, punctuation and a remark in brackets make no difference.
std::optional<Meaning> MeaningOf(absl::string_view heading) {
  static const auto kMeanings = [] {
    const std::array<std::vector<const char*>, 2> ends = {
        {{"start", "from", "source", "src", "origin", "s", "1", ""},
         {"goal", "to", "end", "target", "dest", "destination", "dst", "g", "2"}}};
    const std::pair<const char*, Part> parts[] = {
        {"", kWhole},   {"node", kWhole},  {"x", kX},         {"col", kX},
        {"column", kX}, {"lon", kX},       {"y", kY},         {"row", kY},
        {"lat", kY},    {"level", kLevel}, {"floor", kLevel}, {"z", kLevel}};
    std::map<std::string, Meaning> meanings;
    for (const size_t end : {0, 1}) {
      for (const char* name : ends[end]) {
        for (const auto& [word, part] : parts)
          meanings[absl::StrCat(name, word)] =
              meanings[absl::StrCat(word, name)] = {end, part, false};
      }
      for (const char* word : {"", "x", "y", "level"})
        meanings[absl::StrCat(ends[end][0], word)].is_exact = true;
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

// After a lone mark comes either a header or prose. "# from start to goal" says things twice, and
// "# from dock to shelf" has a word between its ends.
bool IsProse(std::span<const std::string> words) {
  AgentColumns seen;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::optional<Meaning> meaning = MeaningOf(words[i]);
    if (meaning && std::exchange(seen[meaning->end][meaning->part], i)) return true;
  }
  const std::optional<size_t> start = seen[0][kWhole];
  const std::optional<size_t> goal = seen[1][kWhole];
  if (!start || !goal) return false;
  const auto [first, last] = std::minmax(*start, *goal);
  return !std::ranges::all_of(words.subspan(first, last - first),
                              [](const std::string& word) { return MeaningOf(word).has_value(); });
}

// Unset unless the row is a header, which names parts of both ends.
absl::StatusOr<std::optional<AgentColumns>> ColumnsOfHeader(std::span<const std::string> fields) {
  AgentColumns columns;
  absl::Status repeat;
  for (const bool exact : {true, false}) {
    const AgentColumns settled = columns;
    for (size_t i = 0; i < fields.size(); ++i) {
      const auto meaning = MeaningOf(fields[i]);
      if (!meaning || meaning->is_exact != exact) continue;
      // With no `goal`, a `start` beside `from` and `to` could be a time.
      const bool is_paired = meaning->part != kWhole || settled[1 - meaning->end][kWhole];
      if (settled[meaning->end][meaning->part] && is_paired) continue;
      if (const auto other = std::exchange(columns[meaning->end][meaning->part], i))
        repeat = Invalid(Quote(fields[*other]), " and ", Quote(fields[i]), " mean the same");
    }
  }
  if (columns[0] == EndColumns() || columns[1] == EndColumns()) return std::nullopt;
  RETURN_IF_ERROR(repeat);
  // Beside `start` and `goal`, a lone `x` and `y` are about something else.
  const bool only_whole = columns[0][kWhole] && columns[1][kWhole] && !columns[1][kX];
  for (const size_t end : {0, 1}) {
    EndColumns& has = columns[end];
    if (only_whole) has[kX] = has[kY] = std::nullopt;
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

// A place or a number, or what stands for one that failed to come out.
bool IsValue(const std::string& field) {
  return IsErrorValue(field) ||
         (std::ranges::any_of(field, absl::ascii_isdigit) &&
          field.find_first_not_of("0123456789+-.,@() eE") == std::string::npos);
}

absl::StatusOr<std::string> NumberIn(absl::string_view field) {
  std::string text = absl::StrReplaceAll(field, {{",", "."}});
  if (const std::optional<int> whole = ParseInt(text)) return absl::StrCat(*whole);
  if (double number = 0; absl::SimpleAtod(text, &number) && std::isfinite(number)) return text;
  return Invalid(Quote(field), " is not a number");
}

absl::Status NotALevel(absl::string_view heading, absl::string_view problem) {
  return Invalid("column ", Quote(heading), " is read as a level, but ", problem,
                 "; rename it if it means something else");
}

class AgentTable {
 public:
  using Row = std::span<const std::string>;

  static absl::StatusOr<AgentList> Parse(absl::string_view text) {
    AgentTable table(DetectSeparator(text) == ' ');
    RETURN_IF_ERROR(ForEachRow(text, [&](int line, Row row) { return table.AddRow(line, row); }));
    if (table.list_.rows.empty())
      return Invalid("lists no agents; write a row for each, under ", kUsualHeadings);
    return std::move(table.list_);
  }

 private:
  explicit AgentTable(bool spaced) : spaced_(spaced) {}

  absl::Status AddRow(int line, Row row) {
    while (!row.empty() && row.back().empty()) row = row.first(row.size() - 1);
    if (row.empty() || absl::EqualsIgnoreCase(row[0], "total")) return absl::OkStatus();
    if (!columns_) {
      RETURN_IF_ERROR(SeekColumns(row));
      if (!width_) return absl::OkStatus();
    }
    const bool starts_with_names = std::ranges::none_of(
        *columns_, [](const EndColumns& end) { return std::ranges::count(end, size_t{0}) > 0; });
    ASSIGN_OR_RETURN(const bool is_comment, IsCommentRow(row, starts_with_names));
    if (is_comment) return absl::OkStatus();
    if (width_ && row.size() != *width_)
      return Invalid("has ", Count(row.size(), "field"), ", but the rows above have ", *width_);
    AgentRow& agent = list_.rows.emplace_back();
    agent.line = line;
    ASSIGN_OR_RETURN(agent.start, PlaceIn(row, 0, agent));
    ASSIGN_OR_RETURN(agent.goal, PlaceIn(row, 1, agent));
    return absl::OkStatus();
  }

  // The row is a header, a comment, a title, or the first agent of a table with no header.
  absl::Status SeekColumns(Row row) {
    const Row headings = spaced_ ? WithoutLoneMark(row) : row;
    if (headings.size() < row.size() && IsProse(headings)) return absl::OkStatus();
    ASSIGN_OR_RETURN(columns_, ColumnsOfHeader(headings));
    if (columns_) headings_.assign(headings.begin(), headings.end());
    if (columns_ || MarkOf(row[0]) != Mark::kNone) return absl::OkStatus();
    // A title may hold a number too.
    const size_t values = std::ranges::count_if(row, IsValue);
    if (values < 2 || 2 * values <= row.size()) {
      title_width_ = row.size();
      return absl::OkStatus();
    }
    if (title_width_ == row.size())
      return Invalid("the row above is neither an agent nor a known header; name ", kUsualHeadings);
    width_ = row.size();
    ASSIGN_OR_RETURN(columns_, ColumnsWithoutHeader(row.size()));
    return absl::OkStatus();
  }

  // Notes its level in `agent`.
  absl::StatusOr<std::string> PlaceIn(Row row, size_t end, AgentRow& agent) const {
    const EndColumns& columns = (*columns_)[end];
    const auto field = [&](Part part) {
      return columns[part] && *columns[part] < row.size() ? row[*columns[part]] : "";
    };
    std::string place = field(columns[kX] ? kX : kWhole);
    if (IsErrorValue(place)) return Invalid(Quote(place), " is an error value, not a place");
    if (place.empty() || (columns[kY] && field(kY).empty()))
      return Invalid("has no ", end == 0 ? "start" : "goal");
    if (columns[kX]) {
      ASSIGN_OR_RETURN(const std::string x, NumberIn(field(kX)));
      ASSIGN_OR_RETURN(const std::string y, NumberIn(field(kY)));
      place = absl::StrCat(x, ",", y);
    } else if (const std::optional<int> node = ParseInt(place)) {
      place = absl::StrCat(*node);
    }
    if (field(kLevel).empty()) return place;
    const std::string& heading = headings_[*columns[kLevel]];
    const int level = ParseInt(NumberIn(field(kLevel)).value_or("")).value_or(-1);
    if (level < 0) return NotALevel(heading, "holds " + Quote(field(kLevel)));
    if (level > agent.level) {
      agent.level = level;
      agent.level_heading = heading;
    }
    return absl::StrCat(place, "@", level);
  }

  bool spaced_;  // Spaces separate the fields.
  AgentList list_;
  std::vector<std::string> headings_;
  std::optional<AgentColumns> columns_;
  std::optional<size_t> width_;  // Of rows with no header.
  size_t title_width_ = 0;       // Of the last row that was neither a header nor a comment.
};

}  // namespace

absl::StatusOr<AgentList> ReadAgents(const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(const std::string text, At(path.string(), ReadText(path)));
  if (ExtensionOf(path) != ".scen" &&
      !absl::StartsWithIgnoreCase(Lines(text).Next().value_or(""), "version ")) {
    return At(path.string(), AgentTable::Parse(text));
  }
  ASSIGN_OR_RETURN(const Scenario scenario, ReadScenario(path));
  AgentList list = {{}, scenario.map_width, scenario.map_height};
  for (const ScenarioRow& row : scenario.rows) {
    list.rows.push_back({row.line, absl::StrCat(row.start_x, ",", row.start_y),
                         absl::StrCat(row.goal_x, ",", row.goal_y)});
  }
  return list;
}

absl::Status CheckLevels(const AgentList& list, int levels) {
  for (const AgentRow& row : list.rows) {
    if (row.level < levels) continue;
    return At(absl::StrCat("line ", row.line),
              NotALevel(row.level_heading, absl::StrCat("the map has no level ", row.level)));
  }
  return absl::OkStatus();
}

}  // namespace pathfinder::formats
