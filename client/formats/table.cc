#include "client/formats/table.h"

#include <csv.h>

#include <memory>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "client/formats/text.h"

namespace pathfinder::formats {
namespace {

constexpr size_t kMaxFields = 16'384;  // A spreadsheet's width.

// The state behind libcsv's callbacks.
struct RowAssembler {
  static void OnField(void* data, size_t size, void* self) {
    auto& rows = *static_cast<RowAssembler*>(self);
    const absl::string_view field =
        absl::StripAsciiWhitespace(absl::string_view(static_cast<const char*>(data), size));
    if (!rows.status.ok() || (field.empty() && rows.separator == ' ')) return;
    rows.fields.emplace_back(field);
    if (rows.fields.size() > kMaxFields) rows.Fail(Invalid("more than ", kMaxFields, " columns"));
  }

  static void OnRowEnd(int terminator, void* self) {
    auto& rows = *static_cast<RowAssembler*>(self);
    if (rows.status.ok() && !rows.fields.empty()) rows.Fail(rows.visit(rows.line, rows.fields));
    const bool ends_crlf =
        terminator == '\n' && rows.last_terminator == '\r' && rows.fields.empty();
    if (!ends_crlf) ++rows.line;
    rows.last_terminator = terminator;
    rows.fields.clear();
  }

  void Fail(const absl::Status& error) {
    if (!error.ok()) status = At(absl::StrCat("line ", line), error);
  }

  RowVisitor visit;
  char separator;
  std::vector<std::string> fields = {};
  int line = 1;
  int last_terminator = 0;
  absl::Status status = {};
};

size_t LinesHolding(absl::string_view text, char character) {
  constexpr int kSampledLines = 200;
  size_t count = 0;
  Lines lines(text);
  for (int i = 0; i < kSampledLines; ++i) {
    count += absl::StrContains(lines.Next().value_or(""), character) ? 1 : 0;
  }
  return count;
}

}  // namespace

char DetectSeparator(absl::string_view text) {
  char best = ',';
  size_t best_count = 0;
  // Of equals the first wins, since "1,0;0,0" has decimal commas.
  for (const char candidate : {'\t', ';', ',', '|'}) {
    if (const size_t count = LinesHolding(text, candidate); count > best_count) {
      best = candidate;
      best_count = count;
    }
  }
  // Spaces also occur in titles and after separators, so they must be far more common.
  return LinesHolding(text, ' ') > 3 * best_count ? ' ' : best;
}

absl::Status ForEachRow(absl::string_view text, RowVisitor visit) {
  constexpr size_t kBlockBytes = 1 << 16;
  RowAssembler rows{.visit = visit, .separator = DetectSeparator(text)};
  csv_parser parser;
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> cleanup(&parser, csv_free);
  csv_set_delim(&parser, rows.separator);
  csv_set_blk_size(&parser, kBlockBytes);
  for (size_t done = 0; done < text.size() && rows.status.ok(); done += kBlockBytes) {
    const absl::string_view block = text.substr(done, kBlockBytes);
    csv_parse(&parser, block.data(), block.size(), RowAssembler::OnField, RowAssembler::OnRowEnd,
              &rows);
  }
  // Strict only now: a stray quote in a title is harmless, but an open one swallows the rest.
  csv_set_opts(&parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
  if (rows.status.ok() &&
      csv_fini(&parser, RowAssembler::OnField, RowAssembler::OnRowEnd, &rows) != 0) {
    rows.Fail(Invalid("a quote is never closed"));
  }
  return rows.status;
}

}  // namespace pathfinder::formats
