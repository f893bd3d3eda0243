#include <algorithm>
#include <climits>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "client/formats/cells.h"
#include "client/formats/plain_grids.h"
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

bool IsCellField(int field) { return field != kBlankField && field != kWordField; }

std::optional<int> ParseField(const std::string& text) {
  if (text.empty()) return kBlankField;
  if (text == ".") return kDotField;
  if (text == "#") return kHashField;
  std::optional<int> number = ParseInt(text);
  // A decimal comma, unless it could as well group thousands.
  if (!number && text.find(',') + 4 != text.size()) {
    number = ParseInt(absl::StrReplaceAll(text, {{",", "."}}));
  }
  if (number) return *number > kHashField ? number : std::nullopt;
  const auto is_letter = [](unsigned char c) { return absl::ascii_isalpha(c) || c > 127; };
  return std::ranges::any_of(text, is_letter) ? std::optional(kWordField) : std::nullopt;
}

absl::Status NotACell(size_t column, absl::string_view text) {
  return Invalid("column ", column + 1, ": ", Quote(text),
                 " is not a cell; use a whole number, '.' or '#'");
}

struct SheetRow {
  int line = 0;
  std::vector<int> fields;
  std::string label;  // The first field, if it is a word.

  bool blank() const { return std::ranges::none_of(fields, IsCellField); }

  // The columns up to its last cell.
  size_t used() const {
    return fields.rend() - std::find_if(fields.rbegin(), fields.rend(), IsCellField);
  }
};

// Finds the block of cells among the titles, labels and padding that a spreadsheet saves with it.
class Sheet {
 public:
  absl::Status AddRow(int line, std::span<const std::string> texts) {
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
    if (!has_cells_ && words > 0 && words >= std::ranges::count_if(row.fields, IsCellField)) {
      skipped_lines_ = line;
      header_has_corner_ = row.fields[0] == kBlankField && words > 1;
      rows_.clear();
      return absl::OkStatus();
    }
    const auto word = std::find(row.fields.begin() + 1, row.fields.end(), kWordField);
    if (word != row.fields.end()) {
      return NotACell(word - row.fields.begin(), texts[word - row.fields.begin()]);
    }
    if (row.fields[0] == kWordField) {
      if (row.blank()) return NotACell(0, texts[0]);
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
    if (!has_cells_) return Invalid("holds no rows of numbers");
    if (skipped_lines_ > 0)
      file_.notes.push_back(absl::StrCat("skipped the text down to line ", skipped_lines_));
    RETURN_IF_ERROR(DropLabels());
    const bool blanks_are_cells = !DropPadding();
    for (const SheetRow& row : rows_) {
      RETURN_IF_ERROR(At(absl::StrCat("line ", row.line), AppendCells(row, options)));
    }
    if (blanks_are_cells) file_.warnings.emplace_back("blank cells are read as open");
    if (rows_.size() > 1 && rows_[0].used() > 3 && CountsColumns(rows_[0], 0)) {
      file_.warnings.push_back(absl::StrCat(
          "line ", rows_[0].line, " is read as cells; delete it if it only numbers the columns"));
    }
    return std::move(file_);
  }

 private:
  // Whether the fields from `first` on are 0, 1, 2... or 1, 2, 3...
  static bool CountsColumns(const SheetRow& row, size_t first) {
    const size_t end = row.used();
    if (end < first + 2 || (row.fields[first] != 0 && row.fields[first] != 1)) return false;
    for (size_t i = first + 1; i < end; ++i) {
      if (row.fields[i] != row.fields[i - 1] + 1) return false;
    }
    return true;
  }

  // Whether the first field of each row from `first` on counts likewise.
  bool CountsRows(size_t first) const {
    SheetRow column;
    for (const SheetRow& row : std::span(rows_).subspan(first)) {
      if (!row.blank()) column.fields.push_back(row.fields[0]);
    }
    return CountsColumns(column, 0);
  }

  // Row and column numbers as pandas and R write them, or a word before every row.
  absl::Status DropLabels() {
    const auto top = std::ranges::find_if_not(rows_, &SheetRow::blank);
    const size_t below_top = top - rows_.begin() + 1;
    const bool numbered =
        !IsCellField(top->fields[0]) && CountsColumns(*top, 1) && CountsRows(below_top);
    if (numbered) rows_.erase(rows_.begin(), top + 1);
    const auto has_label = [](const SheetRow& row) { return !row.label.empty(); };
    const auto labelled = std::ranges::find_if(rows_, has_label);
    const bool under_header = header_has_corner_ && CountsRows(0);
    if (!numbered && !under_header) {
      if (labelled == rows_.end()) return absl::OkStatus();
      if (!std::ranges::all_of(rows_, [&](auto& row) { return has_label(row) || row.blank(); })) {
        return At(absl::StrCat("line ", labelled->line), NotACell(0, labelled->label));
      }
    }
    for (SheetRow& row : rows_) row.fields.erase(row.fields.begin());
    first_column_ = 1;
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

  GridFile file_;
  std::vector<SheetRow> rows_;
  size_t field_count_ = 0;
  size_t first_column_ = 0;  // In the file, of what is left of the rows.
  int skipped_lines_ = 0;
  bool header_has_corner_ = false;  // It names every column but the first.
  bool has_cells_ = false;
};

}  // namespace

absl::StatusOr<GridFile> ReadSpreadsheet(absl::string_view text, const ReadOptions& options) {
  Sheet sheet;
  RETURN_IF_ERROR(ForEachRow(text, [&](int line, std::span<const std::string> fields) {
    return sheet.AddRow(line, fields);
  }));
  return std::move(sheet).Finish(options);
}

}  // namespace pathfinder::formats
