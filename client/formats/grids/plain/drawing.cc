#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "absl/strings/ascii.h"
#include "client/formats/cells.h"
#include "client/formats/grids/plain/plain_grids.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::formats {
namespace {

bool IsCellSymbol(char symbol) {
  return symbol == '.' || symbol == '#' || absl::ascii_isdigit(symbol);
}

// Words of any script, as against a row of cells with a slip of the finger or other symbols in it.
bool IsTitle(absl::string_view line) {
  // These bytes start boxes, blocks, arrows and emoji.
  const bool has_pictures = line.find_first_of("\xE2\xF0") != absl::string_view::npos;
  std::string letters(line);
  std::erase_if(letters, [&](char c) {
    return absl::ascii_isascii(c) ? !absl::ascii_isalpha(c) : has_pictures;
  });
  return letters.size() * 3 > line.size() && std::set(letters.begin(), letters.end()).size() >= 3;
}

// Cells with markers among them, as in "S.T.W.G", and no word.
bool MayBeRow(absl::string_view title) {
  const auto in_word = [](char a, char b) {
    return absl::ascii_islower(a) && absl::ascii_islower(b);
  };
  return std::ranges::all_of(title, absl::ascii_isgraph) &&
         std::ranges::any_of(title, IsCellSymbol) &&
         std::ranges::adjacent_find(title, in_word) == title.end();
}

absl::Status CheckSymbols(absl::string_view place, absl::string_view line) {
  const size_t x = std::ranges::find_if_not(line, IsCellSymbol) - line.begin();
  if (x == line.size()) return absl::OkStatus();
  return Invalid(place, ", column ", x + 1, ": ", QuoteSymbol(line.substr(x)),
                 " is not a cell; a drawing has '.' for open, '#' for wall, and digits");
}

}  // namespace

absl::StatusOr<GridFile> ReadDrawing(absl::string_view text) {
  GridFile file;
  Lines lines(text);
  int title_lines = 0;
  std::map<size_t, absl::Status> error_at_width;  // A title as wide as the map may be its top row.
  absl::string_view indent;
  while (const std::optional<absl::string_view> line = lines.Next()) {
    if (file.map.height == 0 && IsTitle(*line)) {
      ++title_lines;
      if (MayBeRow(*line)) error_at_width.emplace(line->size(), CheckSymbols(lines.place(), *line));
      continue;
    }
    if (file.map.height == 0) {
      RETURN_IF_ERROR(error_at_width[line->size()]);
      indent = lines.indent();
    }
    RETURN_IF_ERROR(CheckSymbols(lines.place(), *line));
    if (lines.indent() != indent) {
      return Invalid(
          lines.place(),
          ": its indent differs from the rows above; spaces are not cells, so use '.' for open");
    }
    std::string row(*line);
    for (char& symbol : row) {
      symbol = static_cast<char>(symbol == '.' ? kOpen : symbol == '#' ? kWall : symbol - '0');
    }
    RETURN_IF_ERROR(At(lines.place(), AppendRow(row, file.map)));
  }
  if (file.map.height == 0) return Invalid("holds no rows of '.', '#' and digits");
  if (title_lines > 0) file.notes.push_back("skipped " + Count(title_lines, "title line"));
  return file;
}

}  // namespace pathfinder::formats
