#include <set>
#include <string>

#include "absl/strings/ascii.h"
#include "client/formats/cells.h"
#include "client/formats/plain_grids.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::formats {
namespace {

// Words, as against a row of cells with a slip of the finger or other symbols in it.
bool IsTitle(absl::string_view line) {
  std::string letters(line);
  std::erase_if(letters, [](char c) { return !absl::ascii_isalpha(c); });
  return letters.size() * 3 > line.size() && std::set(letters.begin(), letters.end()).size() >= 3;
}

}  // namespace

absl::StatusOr<GridFile> ReadDrawing(absl::string_view text) {
  GridFile file;
  Lines lines(text);
  int title_lines = 0;
  while (const std::optional<absl::string_view> line = lines.Next()) {
    if (file.map.height == 0 && IsTitle(*line)) {
      ++title_lines;
      continue;
    }
    std::string row(*line);
    for (size_t x = 0; x < row.size(); ++x) {
      const char symbol = row[x];
      if (symbol != '.' && symbol != '#' && !absl::ascii_isdigit(symbol)) {
        return Invalid(lines.place(), ", column ", x + 1, ": ", Quote(line->substr(x, 1)),
                       " is not a cell; a drawing has '.' for open, '#' for wall, and digits");
      }
      row[x] = static_cast<char>(symbol == '.' ? kOpen : symbol == '#' ? kWall : symbol - '0');
    }
    RETURN_IF_ERROR(At(lines.place(), AppendRow(row, file.map)));
  }
  if (file.map.height == 0) return Invalid("holds no rows of '.', '#' and digits");
  if (title_lines > 0) file.notes.push_back("skipped " + Count(title_lines, "title line"));
  return file;
}

}  // namespace pathfinder::formats
