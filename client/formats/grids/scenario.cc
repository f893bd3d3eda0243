#include "client/formats/grids/scenario.h"

#include <array>
#include <cmath>
#include <system_error>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::formats {
namespace {

// A row is: bucket, map, width, height, start x and y, goal x and y, cost.
absl::Status AddScenarioRow(absl::string_view line, int line_number, Scenario& scenario) {
  constexpr size_t kFieldCount = 9;
  constexpr size_t kLongestLine = 4096;
  if (line.size() > kLongestLine) return Invalid("longer than ", kLongestLine, " characters");
  const std::vector<absl::string_view> fields =
      absl::StrSplit(line, absl::ByAnyChar(" \t"), absl::SkipEmpty());
  if (fields.size() < kFieldCount) {
    return Invalid("has ", Count(fields.size(), "field"), "; a scenario row has ", kFieldCount,
                   ", between tabs or spaces");
  }
  // Counted from the end, as a map's name may hold spaces.
  std::array<int, 6> numbers = {};
  const auto first_number = fields.end() - 1 - numbers.size();
  for (size_t i = 0; i < numbers.size(); ++i) {
    const std::optional<int> number = ParseInt(first_number[i]);
    if (!number || *number < 0) return Invalid(Quote(first_number[i]), " is not a count of cells");
    numbers[i] = *number;
  }
  const auto [width, height, start_x, start_y, goal_x, goal_y] = numbers;
  for (const auto& [x, y] : {std::pair(start_x, start_y), std::pair(goal_x, goal_y)}) {
    if (x >= width || y >= height) {
      return Invalid("cell ", x, ",", y, " is outside the map of ", width, " x ", height, " cells");
    }
  }
  double cost = 0;
  if (!absl::SimpleAtod(fields.back(), &cost) || !std::isfinite(cost)) {
    return Invalid(Quote(fields.back()), " is not a cost");
  }
  const std::string name = absl::StrJoin(fields.begin() + 1, first_number, " ");
  if (scenario.rows.empty()) {
    scenario.map_name = name;
    scenario.map_width = width;
    scenario.map_height = height;
  } else if (name != scenario.map_name) {
    return Invalid("is for the map ", Quote(name), ", but the rows above are for ",
                   Quote(scenario.map_name));
  }
  scenario.rows.push_back({line_number, start_x, start_y, goal_x, goal_y, cost});
  return absl::OkStatus();
}

absl::StatusOr<Scenario> ParseScenario(const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(const std::string text, ReadText(path));
  Scenario scenario;
  Lines lines(text);
  while (const std::optional<absl::string_view> line = lines.Next()) {
    if (absl::StartsWithIgnoreCase(*line, "version") || absl::StartsWith(*line, "#")) continue;
    RETURN_IF_ERROR(At(lines.place(), AddScenarioRow(*line, lines.number(), scenario)));
  }
  if (scenario.rows.empty()) return Invalid("holds no scenario rows");
  return scenario;
}

}  // namespace

absl::StatusOr<Scenario> ReadScenario(const std::filesystem::path& path) {
  return At(path.string(), ParseScenario(path));
}

absl::StatusOr<std::filesystem::path> FindScenarioMap(const std::filesystem::path& path,
                                                      const Scenario& scenario) {
  const std::filesystem::path folder = path.parent_path();
  const std::filesystem::path named = absl::StrReplaceAll(scenario.map_name, {{"\\", "/"}});
  for (const std::filesystem::path& candidate :
       {(folder / path.stem()).replace_extension(".map"), folder / named.filename(), folder / named,
        folder / "../.." / named, named}) {
    if (std::error_code error; std::filesystem::is_regular_file(candidate, error)) return candidate;
  }
  return absl::NotFoundError(
      absl::StrCat(path.string(), ": its map ", Quote(scenario.map_name), " is not beside it"));
}

}  // namespace pathfinder::formats
