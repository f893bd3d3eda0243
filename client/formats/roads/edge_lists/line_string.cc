#include "client/formats/roads/edge_lists/line_string.h"

#include <cmath>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace pathfinder::roads {

std::optional<std::array<std::array<double, 2>, 2>> EndsOfLineString(absl::string_view text) {
  if (!absl::StartsWithIgnoreCase(text, "linestring") || !absl::ConsumeSuffix(&text, ")")) {
    return std::nullopt;
  }
  text.remove_prefix(text.find('(') + 1);
  const std::array points = {text.substr(0, text.find(',')), text.substr(text.rfind(',') + 1)};
  std::array<std::array<double, 2>, 2> ends = {};
  for (size_t i = 0; i < ends.size(); ++i) {
    const std::pair<absl::string_view, absl::string_view> words =
        absl::StrSplit(points[i], ' ', absl::SkipEmpty());
    auto& [x, y] = ends[i];
    if (!absl::SimpleAtod(words.first, &x) || !absl::SimpleAtod(words.second, &y) ||
        !std::isfinite(x + y)) {
      return std::nullopt;
    }
  }
  return ends;
}

}  // namespace pathfinder::roads
