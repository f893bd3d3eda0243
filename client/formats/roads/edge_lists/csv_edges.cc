#include <algorithm>
#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "client/formats/comments.h"
#include "client/formats/roads/edge_lists/edge_list.h"
#include "client/formats/roads/edge_lists/records.h"
#include "client/formats/status_macros.h"
#include "client/formats/table.h"
#include "client/formats/text.h"

namespace pathfinder::roads {
namespace {

// A title and notes may stand above the header, but not more than this much.
constexpr size_t kHeaderSearchBytes = 8192;

bool IsBlank(Fields fields) { return std::ranges::all_of(fields, &std::string::empty); }

constexpr char kCommentSigns[] = "#%";

bool HasCommentMark(absl::string_view field) {
  return formats::MarkOf(field, kCommentSigns) != formats::Mark::kNone;
}

// As against a row that could also be an edge from a node such as "#1".
bool IsPlainComment(Fields fields, bool spaced) {
  if (spaced && formats::IsExclamation(fields)) return true;
  if (fields.size() == 1) return absl::StrContains(kCommentSigns, fields[0][0]);
  // A spreadsheet pads a comment with blanks, and an error value too.
  if (IsBlank(fields.subspan(1))) return HasCommentMark(fields[0]);
  return formats::MarkOf(fields[0], kCommentSigns) == formats::Mark::kComment;
}

// Visits the rows below the header, if there is one, apart from blanks and plain comments.
absl::Status ForEachEdgeRow(
    absl::string_view csv,
    absl::FunctionRef<absl::Status(int line, const Columns&, Fields)> visit) {
  const bool has_header = HasEdgeHeader(csv);
  const bool spaced = formats::DetectSeparator(csv) == ' ';
  std::vector<std::string> header;
  std::optional<Columns> named;
  return formats::ForEachRow(csv, [&](int line, Fields fields) {
    if (has_header && !named) {
      header.assign(fields.begin(), fields.end());
      if (spaced) fields = formats::WithoutLoneMark(fields, kCommentSigns);
      if (Columns columns(fields); columns.has_ends()) named = std::move(columns);
      return absl::OkStatus();
    }
    if (IsBlank(fields) || std::ranges::equal(fields, header)) return absl::OkStatus();
    if (IsPlainComment(fields, spaced)) return absl::OkStatus();
    while (fields.back().empty()) fields = fields.first(fields.size() - 1);
    return visit(line, named ? *named : Columns::InOrder(fields.size()), fields);
  });
}

// The comment marks that start a node's name further along a row, where no comment can start.
std::string MarksInNames(absl::string_view csv) {
  std::string marks;
  if (csv.find_first_of(kCommentSigns) == absl::string_view::npos) return marks;
  ForEachEdgeRow(csv, [&](int, const Columns& columns, Fields fields) {
    for (const size_t end : {*columns.from, *columns.to}) {
      if (end == 0 || end >= fields.size() || !HasCommentMark(fields[end])) continue;
      if (!absl::StrContains(marks, fields[end][0])) marks += fields[end][0];
    }
    return absl::OkStatus();
  }).IgnoreError();  // Reading the edges reports it.
  return marks;
}

bool HasHeader(absl::string_view csv, bool (Columns::*is_enough)() const) {
  bool found = false;
  formats::ForEachRow(csv.substr(0, kHeaderSearchBytes), [&](int, Fields fields) {
    found = found || (Columns(fields).*is_enough)();
    return absl::OkStatus();
  }).IgnoreError();  // The cut may fall inside quotes.
  return found;
}

// Whether the first row joins two named nodes that no other row has, as a header would.
bool FirstRowStandsApart(const Network& network) {
  const auto is_word = [](const std::string& name) {
    return std::ranges::any_of(name, absl::ascii_isalpha);
  };
  if (network.node_names.size() <= 2 || !is_word(network.node_names[0]) ||
      !is_word(network.node_names[1])) {
    return false;
  }
  for (uint32_t edge = 0; edge < network.edge_count(); ++edge) {
    if ((network.tails[edge] < 2) != (network.heads[edge] < 2)) return false;
  }
  return true;
}

}  // namespace

bool HasEdgeHeader(absl::string_view csv) { return HasHeader(csv, &Columns::has_ends); }

bool HasNodeHeader(absl::string_view csv) { return HasHeader(csv, &Columns::lists_nodes); }

absl::Status ReadCsvNodes(absl::string_view csv, NetworkBuilder& builder) {
  std::optional<Columns> named;
  RETURN_IF_ERROR(formats::ForEachRow(csv, [&](int, Fields fields) {
    if (named) return IsBlank(fields) ? absl::OkStatus() : builder.AddNode(*named, fields, 0);
    if (Columns columns(fields); columns.lists_nodes()) named = std::move(columns);
    return absl::OkStatus();
  }));
  builder.CloseNodes();
  if (named) return absl::OkStatus();
  return formats::Invalid(
      "has no header that names 'id' or 'osmid', and 'x' and 'y' or 'lon' and 'lat'");
}

absl::StatusOr<Network> ReadCsvEdges(absl::string_view csv, NetworkBuilder builder) {
  if (absl::StartsWithIgnoreCase(csv, "%%MatrixMarket")) {
    return formats::Invalid("is a Matrix Market file; remove its banner and its line of sizes");
  }
  const bool has_header = HasEdgeHeader(csv);
  const std::string marks_in_names = MarksInNames(csv);
  std::vector<int> doubtful_comments;  // By line.
  size_t rows = 0;
  int first_line = 0;
  bool words_above_numbers = !has_header;
  const auto add_row = [&](int line, const Columns& columns, Fields fields) {
    if (HasCommentMark(fields[0]) && !absl::StrContains(marks_in_names, fields[0][0])) {
      doubtful_comments.push_back(line);
      return absl::OkStatus();
    }
    if (fields.size() > columns.count) {
      return formats::Invalid(
          fields.size(), " fields, but ",
          has_header ? "the header has " : "with no header naming 'from' and 'to' a row has ",
          columns.count);
    }
    RETURN_IF_ERROR(builder.AddEdge(columns, fields));
    const bool is_first = rows++ == 0;
    if (is_first) first_line = line;
    words_above_numbers =
        words_above_numbers && std::ranges::all_of(fields.first(2), [&](const std::string& end) {
          double number = 0;
          return absl::SimpleAtod(end, &number) != is_first;
        });
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(ForEachEdgeRow(csv, add_row));
  if (words_above_numbers && rows > 1) {
    return formats::Invalid(
        "the first row looks like a header; name its columns 'from' and 'to', or put that header "
        "above it");
  }
  ASSIGN_OR_RETURN(Network network, std::move(builder).Build());
  if (!has_header && FirstRowStandsApart(network)) {
    network.warnings.push_back(
        absl::StrCat("line ", first_line,
                     " is read as an edge, but no other row has its nodes; if it is a header, "
                     "name its columns 'from' and 'to'"));
  }
  if (!doubtful_comments.empty()) {
    network.notes.push_back(absl::StrCat(
        "skipped ", formats::Count(doubtful_comments.size(), "row"),
        " starting with # or % as comments, the first on line ", doubtful_comments.front()));
  }
  return network;
}

}  // namespace pathfinder::roads
