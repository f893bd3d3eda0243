#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "client/formats/status_macros.h"
#include "client/formats/table.h"
#include "client/formats/text.h"
#include "client/roads/edge_list.h"
#include "client/roads/records.h"

namespace pathfinder::roads {
namespace {

// A title and notes may stand above the header, but not more than this much.
constexpr size_t kHeaderSearchBytes = 8192;

bool IsBlank(Fields fields) { return std::ranges::all_of(fields, &std::string::empty); }

}  // namespace

bool HasEdgeHeader(absl::string_view csv) {
  bool found = false;
  formats::ForEachRow(csv.substr(0, kHeaderSearchBytes), [&](int, Fields fields) {
    found = found || Columns(fields).has_ends();
    return absl::OkStatus();
  }).IgnoreError();  // The cut may fall inside quotes.
  return found;
}

absl::StatusOr<Network> ReadCsvEdges(absl::string_view csv, bool undirected) {
  const bool has_header = HasEdgeHeader(csv);
  std::vector<std::string> header;
  std::optional<Columns> named;
  NetworkBuilder builder(undirected);
  RETURN_IF_ERROR(formats::ForEachRow(csv, [&](int, Fields fields) {
    if (has_header && !named) {
      if (Columns columns(fields); columns.has_ends()) named = std::move(columns);
      header.assign(fields.begin(), fields.end());
      return absl::OkStatus();
    }
    if (IsBlank(fields) || absl::StartsWith(fields[0], "#") || std::ranges::equal(fields, header)) {
      return absl::OkStatus();
    }
    while (fields.back().empty()) fields = fields.first(fields.size() - 1);
    const Columns& columns = named ? *named : Columns::InOrder(fields.size());
    if (fields.size() > columns.count) {
      return formats::Invalid(
          fields.size(), " fields, but ",
          named ? "the header has " : "with no header naming 'from' and 'to' a row has ",
          columns.count);
    }
    return builder.AddEdge(columns, fields);
  }));
  return std::move(builder).Build();
}

}  // namespace pathfinder::roads
