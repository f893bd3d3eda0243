#include <algorithm>
#include <array>
#include <climits>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "client/formats/cells.h"
#include "client/formats/comments.h"
#include "client/formats/grids/plain/plain_grids.h"
#include "client/formats/status_macros.h"
#include "client/formats/table.h"
#include "client/formats/text.h"

namespace pathfinder::formats {
namespace {

// A field is a number or one of these.
constexpr int kBlankField = INT_MIN;
constexpr int kWordField = INT_MIN + 1;
constexpr int kDotField = INT_MIN + 2;
constexpr int kHashField = INT_MIN + 3;

// Tiled's CSV export has tile IDs, with flips in their top four bits, and this for an empty cell.
constexpr int kNoTile = -1;
constexpr int kTileIdBits = (1 << 28) - 1;

bool IsCellField(int field) { return field != kBlankField && field != kWordField; }

// A number with a typesetter's minus sign or dash, which is no word for being beyond ASCII.
bool HasTypesetMinus(absl::string_view text) {
  return (absl::ConsumePrefix(&text, "\u2212") || absl::ConsumePrefix(&text, "\u2013")) &&
         !text.empty() && absl::ascii_isdigit(text[0]);
}

std::optional<int> ParseField(const std::string& text) {
  if (text.empty()) return kBlankField;
  if (text == ".") return kDotField;
  if (text == "#") return kHashField;
  std::optional<int> number = text == "-2147483648" ? INT_MIN : ParseInt(text);
  // A decimal comma, unless it could as well group thousands.
  if (!number && text.find(',') + 4 != text.size()) {
    number = ParseInt(absl::StrReplaceAll(text, {{",", "."}}));
  }
  if (number) return *number > kHashField ? *number : *number + (1 << 30);  // As another flip.
  if (HasTypesetMinus(text)) return std::nullopt;
  return std::ranges::any_of(text, IsLetter) ? std::optional(kWordField) : std::nullopt;
}

absl::Status NotACell(size_t column, absl::string_view text) {
  return Invalid("column ", column + 1, ": ", Quote(text),
                 " is not a cell; use a whole number, '.' or '#'");
}

bool IsLongWord(const std::string& text) {
  return text.size() > 1 && ParseField(text) == kWordField;
}

// What a spreadsheet or a script writes where a whole number failed to come out.
bool IsBadValue(const std::string& text) {
  const std::string word = absl::AsciiStrToLower(text);
  double number = 0;
  return IsErrorValue(text) || IsErrorValue(absl::AsciiStrToUpper(text)) || HasTypesetMinus(text) ||
         (absl::SimpleAtod(word, &number) && !AsInt(number)) ||
         std::ranges::count(std::initializer_list<absl::string_view>{"na", "null", "none", "nil",
                                                                     "undefined", "true", "false"},
                            word) > 0;
}

// What people write above a column of row numbers.
bool NamesRowNumbers(absl::string_view heading) {
  const std::string name = absl::AsciiStrToLower(heading);
  return std::ranges::count(
             std::initializer_list<absl::string_view>{"", "#", "id", "index", "row", "rows", "y",
                                                      "y/x", "y\\x", "unnamed: 0"},
             name) > 0;
}

struct SheetRow {
  int line = 0;
  std::vector<int> fields;
  std::string label;  // The first field, if it is a word.

  bool blank() const { return std::ranges::none_of(fields, IsCellField); }

  int cell_count() const { return static_cast<int>(std::ranges::count_if(fields, IsCellField)); }

  // The columns before its first field that is filled in.
  size_t indent() const {
    return std::ranges::find_if(fields, [](int field) { return field != kBlankField; }) -
           fields.begin();
  }

  // The columns up to its last cell.
  size_t used() const {
    return fields.rend() - std::find_if(fields.rbegin(), fields.rend(), IsCellField);
  }
};

// Finds the block of cells among the titles, labels and padding that a spreadsheet saves with it.
class Sheet {
 public:
  explicit Sheet(char separator) : spaced_(separator == ' ') {}

  absl::Status AddRow(int line, std::span<const std::string> texts) {
    if (!has_cells_) SuspectBadValue(line, texts);
    if (!has_cells_ && IsComment(texts)) {
      skipped_lines_ = line;
      header_.clear();
      rows_.clear();
      return absl::OkStatus();
    }
    SheetRow row{line, {}, {}};
    row.fields.reserve(texts.size());
    for (const std::string& text : texts) {
      const std::optional<int> field = ParseField(text);
      if (!field && (has_cells_ || (skipped_lines_ == 0 &&
                                    std::ranges::none_of(texts[0], absl::ascii_isalpha)))) {
        return NotACell(row.fields.size(), text);
      }
      row.fields.push_back(field.value_or(kWordField));
    }
    const auto words = std::ranges::count(row.fields, kWordField);
    if (!has_cells_ && words > 0 && words >= row.cell_count()) {
      skipped_lines_ = line;
      header_.clear();
      if (words > 1) header_.assign(texts.begin(), texts.end());
      SuspectTitle(row, texts);
      rows_.clear();
      return absl::OkStatus();
    }
    const auto word = std::find(row.fields.begin() + 1, row.fields.end(), kWordField);
    if (word != row.fields.end()) {
      return NotACell(word - row.fields.begin(), texts[word - row.fields.begin()]);
    }
    if (row.fields[0] == kWordField) {
      if (row.blank() || IsErrorValue(texts[0])) return NotACell(0, texts[0]);
      row.label = texts[0];
    }
    has_cells_ = has_cells_ || !row.blank();
    // Twice the largest map leaves room for padding; the block is checked once it is found.
    field_count_ += row.fields.size();
    if (rows_.size() > 2 * kMaxGridSide || field_count_ > 2ULL * kMaxGridSide * kMaxGridSide) {
      return Invalid("the table is larger than ", kMaxGridSide, " x ", kMaxGridSide, " cells");
    }
    rows_.push_back(std::move(row));
    return absl::OkStatus();
  }

  absl::StatusOr<GridFile> Finish(const ReadOptions& options) && {
    if (!has_cells_)
      return first_suspect_.ok() ? Invalid("holds no rows of numbers") : first_suspect_;
    if (skipped_lines_ > 0)
      file_.notes.push_back(absl::StrCat("skipped the text down to line ", skipped_lines_));
    if (spaced_ && options.wall_values.empty() && Holds(kHashField) && !Holds(kDotField) &&
        !Holds(kOpen)) {
      return Invalid("has walls but no open cell; spaces are not cells, so use '.' for open");
    }
    DropSizeLine();
    RETURN_IF_ERROR(DropLabels());
    const bool blanks_are_cells = !DropPadding();
    if (rows_.empty()) return Invalid("holds row numbers but no cells");
    RETURN_IF_ERROR(error_at_width_[rows_[0].fields.size()]);
    RETURN_IF_ERROR(ReadAsTileIdsIfExported(options.wall_values));
    for (const SheetRow& row : rows_) {
      RETURN_IF_ERROR(At(absl::StrCat("line ", row.line), AppendCells(row, options)));
    }
    if (blanks_are_cells) file_.warnings.emplace_back("blank cells are read as open");
    if (rows_.size() > 1 && rows_[0].used() > 2 && CountsColumns(rows_[0], 0)) {
      file_.warnings.push_back(absl::StrCat(
          "line ", rows_[0].line, " is read as cells; delete it if it only numbers the columns"));
    }
    if (!dropped_labels_ && rows_.size() > (header_.empty() ? 2 : 1) && CountsRows(0, 0)) {
      file_.warnings.push_back(
          absl::StrCat("column ", first_column_ + 1,
                       " is read as cells; delete it if it only numbers the rows"));
    }
    return std::move(file_);
  }

 private:
  // As numpy writes a header. A '#' that has a field to itself between commas is a wall.
  bool IsComment(std::span<const std::string> texts) const {
    if (spaced_ && IsExclamation(texts)) return true;
    return MarkOf(texts[0]) != Mark::kNone && (spaced_ || texts[0].size() > 1) &&
           std::ranges::any_of(texts, IsLongWord);
  }

  bool Holds(int field) const {
    return std::ranges::any_of(
        rows_, [&](const SheetRow& row) { return std::ranges::count(row.fields, field) > 0; });
  }

  // A skipped row is an error after all if the map turns out this wide, or there is no map.
  void Suspect(size_t width, const absl::Status& error) {
    error_at_width_.emplace(width, error);
    first_suspect_.Update(error);
  }

  // A row with one is no title if it is as wide as the map, with or without a label.
  void SuspectBadValue(int line, std::span<const std::string> texts) {
    const auto bad = std::ranges::find_if(texts, IsBadValue);
    if (bad == texts.end() || texts[0].starts_with("# ")) return;
    if (spaced_ && (texts[0] == "#" || IsExclamation(texts))) return;
    const absl::Status error = At(absl::StrCat("line ", line), NotACell(bad - texts.begin(), *bad));
    const size_t filled = texts.size() - std::ranges::count(texts, "");
    Suspect(filled, error);
    if (spaced_ || filled == 1) return;
    Suspect(filled - 1, error);
    Suspect(texts.size(), error);
  }

  // Words among cells, or a repeated one, are the top row of a map that is as wide.
  void SuspectTitle(const SheetRow& row, std::span<const std::string> texts) {
    std::set<absl::string_view> distinct;
    size_t end = 0;
    for (size_t x = 0; x < texts.size(); ++x) {
      if (row.fields[x] == kWordField) distinct.insert(texts[x]);
      if (row.fields[x] != kBlankField) end = x + 1;
    }
    const size_t width = end - row.indent();
    const bool one_word_repeated =
        distinct.size() == 1 && std::ranges::count(row.fields, kWordField) > 1;
    if (distinct.size() == width) return;
    const size_t x = std::ranges::find(row.fields, kWordField) - row.fields.begin();
    const absl::Status error = At(absl::StrCat("line ", row.line), NotACell(x, texts[x]));
    const bool reads_as_title = !one_word_repeated && std::ranges::any_of(texts, IsLongWord);
    if (reads_as_title && (spaced_ || width < 3 || row.cell_count() == 0)) return;
    Suspect(width, error);
    if (reads_as_title) return;
    Suspect(texts.size(), error);
  }

  // Two numbers above wider rows, which give the size of those rows in either order.
  void DropSizeLine() {
    const auto top = std::ranges::find_if_not(rows_, &SheetRow::blank);
    if (top->cell_count() != 2 || top->used() != top->indent() + 2) return;
    std::vector<int> widths;
    for (const SheetRow& row : std::span(top + 1, rows_.end())) {
      if (!row.blank()) widths.push_back(row.cell_count());
    }
    const int height = static_cast<int>(widths.size());
    if (height == 0 || widths[0] <= 2 || std::ranges::count(widths, widths[0]) != height) return;
    if (!std::ranges::is_permutation(std::span(top->fields).subspan(top->indent(), 2),
                                     std::array{widths[0], height}))
      return;
    file_.notes.push_back(absl::StrCat("skipped the size on line ", top->line));
    rows_.erase(rows_.begin(), top + 1);
  }

  // Whether the fields from `first` on are 0, 1, 2... or 1, 2, 3...
  static bool CountsColumns(const SheetRow& row, size_t first) {
    const size_t end = row.used();
    if (end < first + 2 || (row.fields[first] != 0 && row.fields[first] != 1)) return false;
    for (size_t i = first + 1; i < end; ++i) {
      if (row.fields[i] != row.fields[i - 1] + 1) return false;
    }
    return true;
  }

  // Whether field `x` of each row from `first` on counts likewise.
  bool CountsRows(size_t first, size_t x) const {
    SheetRow column;
    for (const SheetRow& row : std::span(rows_).subspan(first)) {
      if (!row.blank()) column.fields.push_back(row.fields[x]);
    }
    return CountsColumns(column, 0);
  }

  // Row and column numbers as pandas and R write them, or a different word before every row.
  absl::Status DropLabels() {
    const auto top = std::ranges::find_if_not(rows_, &SheetRow::blank);
    const size_t below_top = top - rows_.begin() + 1;
    size_t left = SIZE_MAX;
    for (const SheetRow& row : rows_) {
      if (!row.blank()) left = std::min(left, row.indent());
    }
    const bool numbered = !IsCellField(top->fields[left]) && CountsColumns(*top, left + 1) &&
                          CountsRows(below_top, left);
    if (numbered) rows_.erase(rows_.begin(), top + 1);
    const auto has_label = [](const SheetRow& row) { return !row.label.empty(); };
    const auto labelled = std::ranges::find_if(rows_, has_label);
    const bool under_header =
        left < header_.size() && NamesRowNumbers(header_[left]) && CountsRows(0, left);
    if (!numbered && !under_header) {
      if (labelled == rows_.end()) return absl::OkStatus();
      if (!std::ranges::all_of(rows_, [&](auto& row) { return has_label(row) || row.blank(); })) {
        return At(absl::StrCat("line ", labelled->line), NotACell(0, labelled->label));
      }
      std::set<absl::string_view> labels;
      for (const SheetRow& row : rows_) {
        if (has_label(row) && !labels.insert(row.label).second) {
          return At(absl::StrCat("line ", row.line), NotACell(0, row.label));
        }
      }
    }
    first_column_ = left + 1;
    for (SheetRow& row : rows_) {
      row.fields.erase(row.fields.begin(),
                       row.fields.begin() + std::min(first_column_, row.fields.size()));
    }
    dropped_labels_ = true;
    file_.notes.emplace_back(numbered ? "skipped the row and column numbers"
                                      : "skipped the row labels");
    return absl::OkStatus();
  }

  // Where every cell is filled in, empty rows and columns are padding, and this removes them.
  // Otherwise the author left open cells blank, every field counts, and this returns false.
  bool DropPadding() {
    size_t left = SIZE_MAX;
    size_t right = 0;
    bool only_walls = true;
    for (const SheetRow& row : rows_) {
      if (row.blank()) continue;
      left = std::min<size_t>(left,
                              std::ranges::find_if(row.fields, IsCellField) - row.fields.begin());
      right = std::max(right, row.used());
      only_walls = only_walls && std::ranges::all_of(row.fields, [](int field) {
                     return field == kWall || field == kHashField || field == kBlankField;
                   });
    }
    for (const SheetRow& row : rows_) {
      const size_t end = std::min(right, row.fields.size());
      const auto block = row.blank() || only_walls
                             ? std::span(row.fields)
                             : std::span(row.fields).subspan(left, end - left);
      if ((!row.blank() || only_walls) && !std::ranges::all_of(block, IsCellField)) {
        std::erase_if(rows_,
                      [](const SheetRow& each) { return each.blank() && each.fields.size() <= 1; });
        return false;
      }
    }
    const size_t blank_rows = std::erase_if(rows_, [](const SheetRow& row) { return row.blank(); });
    if (blank_rows > 0 || left > 0 || rows_[0].fields.size() > right)
      file_.notes.emplace_back("skipped empty rows and columns");
    for (SheetRow& row : rows_) {
      row.fields.resize(row.used());
      row.fields.erase(row.fields.begin(), row.fields.begin() + left);
    }
    first_column_ += left;
    return true;
  }

  // Where there are numbers that only Tiled's export would have, the rest are no costs either.
  absl::Status ReadAsTileIdsIfExported(const std::vector<int>& wall_values) {
    const auto is_wall = [&](int field) { return std::ranges::count(wall_values, field) > 0; };
    const auto is_tiled = [&](int field) {
      return (field == kNoTile || (field > kHashField && field < -kTileIdBits)) && !is_wall(field);
    };
    const auto row = std::ranges::find_if(
        rows_, [&](const SheetRow& each) { return std::ranges::any_of(each.fields, is_tiled); });
    if (row == rows_.end()) return absl::OkStatus();
    if (wall_values.empty()) {
      const auto field = std::ranges::find_if(row->fields, is_tiled);
      return Invalid(
          "line ", row->line, ": column ", first_column_ + (field - row->fields.begin()) + 1,
          ": a negative number is not a terrain. In Tiled's CSV export -1 is an empty cell, "
          "so name the tile IDs that block, as in --wall-value 0,1; if -1 itself marks "
          "walls, pass --wall-value=-1");
    }
    bool has_others = false;
    for (SheetRow& each : rows_) {
      for (int& field : each.fields) {
        if (field <= kHashField) continue;
        const bool blocks = is_wall(field) || (field != kNoTile && is_wall(field & kTileIdBits));
        has_others = has_others || (!blocks && field != kNoTile);
        field = blocks ? kHashField : kDotField;
      }
    }
    (has_others ? file_.warnings : file_.notes)
        .emplace_back(
            "read as Tiled's CSV export, so -1 and every other number are open, at cost 1; if "
            "-1 blocks and the rest are costs, add --wall-value=-1");
    return absl::OkStatus();
  }

  absl::Status AppendCells(const SheetRow& row, const ReadOptions& options) {
    std::string cells(row.fields.size(), kOpen);
    for (size_t x = 0; x < cells.size(); ++x) {
      const int field = row.fields[x];
      if (field == kHashField) cells[x] = kWall;
      if (field <= kHashField) continue;
      const absl::StatusOr<uint8_t> terrain = TerrainOfNumber(field, options.wall_values);
      if (!terrain.ok())
        return At(absl::StrCat("column ", first_column_ + x + 1), terrain.status());
      cells[x] = static_cast<char>(*terrain);
    }
    return AppendRow(cells, file_.map);
  }

  bool spaced_;  // Spaces separate the fields.
  GridFile file_;
  std::vector<SheetRow> rows_;
  size_t field_count_ = 0;
  size_t first_column_ = 0;  // In the file, of what is left of the rows.
  int skipped_lines_ = 0;
  std::vector<std::string> header_;  // The last line skipped, if it has several words.
  std::map<size_t, absl::Status> error_at_width_;
  absl::Status first_suspect_;
  bool dropped_labels_ = false;
  bool has_cells_ = false;
};

}  // namespace

absl::StatusOr<GridFile> ReadSpreadsheet(absl::string_view text, const ReadOptions& options) {
  Sheet sheet(DetectSeparator(text));
  RETURN_IF_ERROR(ForEachRow(text, [&](int line, std::span<const std::string> fields) {
    return sheet.AddRow(line, fields);
  }));
  return std::move(sheet).Finish(options);
}

}  // namespace pathfinder::formats
