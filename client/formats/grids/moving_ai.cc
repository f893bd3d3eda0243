#include "client/formats/grids/moving_ai.h"

#include <optional>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "client/formats/cells.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::formats {
namespace {

std::optional<uint8_t> TerrainOfLetter(char letter) {
  switch (absl::ascii_toupper(letter)) {
    case '.':
    case 'G':
      return kOpen;
    case '@':
    case 'O':
      return kWall;
    case 'S':
      return kSwamp;
    case 'W':
      return kWater;
    case 'T':
      return kTrees;
    default:
      return std::nullopt;
  }
}

// Reads up to the line "map".
absl::StatusOr<GridMap> ReadMapHeader(Lines& lines) {
  std::optional<int> width;
  std::optional<int> height;
  while (const std::optional<absl::string_view> line = lines.Next()) {
    const std::pair<absl::string_view, absl::string_view> entry =
        absl::StrSplit(*line, absl::ByAnyChar(" \t"), absl::SkipEmpty());
    const std::string key = absl::AsciiStrToLower(entry.first);
    if (key == "map" && entry.second.empty()) {
      if (!width || !height) return Invalid(lines.place(), ": 'map' comes before width and height");
      return BlankGrid(*width, *height);
    }
    if (key == "width" || key == "height") {
      std::optional<int>& side = key == "width" ? width : height;
      side = ParseInt(entry.second);
      if (!side) return Invalid(lines.place(), ": the ", key, " is ", Quote(entry.second));
    }
  }
  return Invalid("ends at ", lines.place(), " without the line 'map'");
}

}  // namespace

bool IsMovingAiMap(absl::string_view text) {
  constexpr int kHeaderLines = 10;  // Room for a title.
  Lines lines(text);
  for (int i = 0; i < kHeaderLines; ++i) {
    const std::string line = absl::AsciiStrToLower(lines.Next().value_or("").substr(0, 20));
    if (absl::StartsWith(line, "type") && absl::EndsWith(line, "octile")) return true;
    if (absl::StartsWith(line, "height ")) return true;
  }
  return false;
}

absl::StatusOr<GridFile> ReadMovingAiMap(absl::string_view text) {
  Lines lines(text);
  GridFile file;
  GridMap& map = file.map;
  ASSIGN_OR_RETURN(map, ReadMapHeader(lines));
  for (int y = 0; y < map.height; ++y) {
    const std::optional<absl::string_view> row = lines.Next();
    if (!row) return Invalid("ends at ", lines.place(), ", after ", y, " of ", map.height, " rows");
    if (row->size() != static_cast<size_t>(map.width)) {
      return Invalid(lines.place(), ": has ", Count(row->size(), "cell"), ", but the width is ",
                     map.width);
    }
    for (int x = 0; x < map.width; ++x) {
      const std::optional<uint8_t> terrain = TerrainOfLetter((*row)[x]);
      if (!terrain) {
        return Invalid(lines.place(), ", column ", x + 1, ": ", QuoteSymbol(row->substr(x)),
                       " is none of . G @ O S W T");
      }
      map.Set(x, y, *terrain);
    }
  }
  if (lines.Next()) return Invalid(lines.place(), ": more rows than the height of ", map.height);
  map.movement.terrain = {{kSwamp, 1}, {kWater, std::nullopt}, {kTrees, std::nullopt}};
  file.terrain_names = {{kSwamp, "swamp"}, {kWater, "water"}, {kTrees, "trees"}};
  return file;
}

}  // namespace pathfinder::formats
