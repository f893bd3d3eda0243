#include <algorithm>
#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "client/formats/json.h"
#include "client/formats/roads/edge_lists/edge_list.h"
#include "client/formats/roads/edge_lists/records.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::roads {
namespace {

using formats::Invalid;
using formats::Json;
using formats::Member;

std::string FieldText(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  return value.is_null() || value.is_structured() ? "" : value.dump();
}

void AppendMembers(const Json& object, std::vector<std::string>& names,
                   std::vector<std::string>& fields) {
  if (!object.is_object()) return;
  for (const auto& [name, value] : object.items()) {
    names.push_back(name);
    fields.push_back(FieldText(value));
  }
}

using RecordVisitor = absl::FunctionRef<absl::Status(const Columns&, Fields, size_t index)>;

// An object names its fields; those of an array, or a lone value, are named by `unnamed`.
absl::Status ForEachRecord(const Json& list, absl::string_view list_name,
                           const Columns& (*unnamed)(size_t), RecordVisitor visit) {
  if (!list.is_array())
    return Invalid("'", list_name, "' is ", formats::Describe(list), ", not a list");
  std::vector<std::string> last_names;
  Columns named(last_names);
  for (size_t index = 0; index < list.size(); ++index) {
    std::vector<std::string> names;
    std::vector<std::string> fields;
    for (const auto& [name, value] : list[index].items()) {
      if (name == "attributes" && value.is_object()) continue;
      names.push_back(name);
      fields.push_back(FieldText(value));
    }
    const size_t own_count = names.size();
    AppendMembers(Member(list[index], "attributes"), names, fields);  // As Graphology writes them.
    if (list[index].is_object() && names != last_names) {
      named = Columns(names);
      // An attribute called "name" or "start" must not displace the record's own "key" or "source".
      const Columns own(Fields(names).first(own_count));
      for (const auto column : {&Columns::id, &Columns::from, &Columns::to}) {
        if (own.*column) named.*column = own.*column;
      }
      last_names = std::move(names);
    }
    const Columns& columns = list[index].is_object() ? named : unnamed(fields.size());
    const absl::Status status =
        fields.size() == columns.count
            ? visit(columns, fields, index)
            : Invalid("holds ", formats::Count(fields.size(), "value"), ", not ", columns.count);
    if (!status.ok()) return formats::At(absl::StrCat(list_name, "[", index, "]"), status);
  }
  return absl::OkStatus();
}

// A node is its name, or [x, y].
const Columns& UnnamedNode(size_t field_count) {
  static const Columns kName(std::vector<std::string>{"id"});
  static const Columns kPosition(std::vector<std::string>{"x", "y"});
  return field_count > 1 ? kPosition : kName;
}

// Protobuf's JSON form allows both spellings of a key.
const Json& EitherMember(const Json& object, const char* key, const char* other_key) {
  return object.contains(key) ? Member(object, key) : Member(object, other_key);
}

// As a count or an index.
bool IsInRange(double number) {
  return number >= 0 && number <= kMaxItems && formats::AsInt(number);
}

template <typename T>
absl::Status ReadNumbers(const Json& list, absl::string_view name, std::vector<T>& numbers) {
  for (const Json& value : list) {
    const std::optional<double> number = formats::AsNumber(value);
    if (!number || (std::is_integral_v<T> && !IsInRange(*number))) {
      return Invalid(name, "[", numbers.size(), "] cannot be ", formats::Describe(value));
    }
    numbers.push_back(static_cast<T>(*number));
  }
  return absl::OkStatus();
}

// The API's Graph message, as `download` writes it. The server checks that its parts agree.
absl::StatusOr<Network> ReadSavedGraph(const Json& graph) {
  Network network;
  const Json& node_count = EitherMember(graph, "nodeCount", "node_count");
  const double count = formats::AsNumber(node_count).value_or(-1);
  if (!IsInRange(count)) {
    return Invalid("'nodeCount' is ", formats::Describe(node_count), "; it must be from 1 to ",
                   kMaxItems);
  }
  network.node_count = static_cast<uint32_t>(count);
  network.geographic = Member(graph, "geographic") == true;
  RETURN_IF_ERROR(ReadNumbers(Member(graph, "x"), "x", network.x));
  RETURN_IF_ERROR(ReadNumbers(Member(graph, "y"), "y", network.y));
  RETURN_IF_ERROR(ReadNumbers(Member(graph, "tails"), "tails", network.tails));
  RETURN_IF_ERROR(ReadNumbers(Member(graph, "heads"), "heads", network.heads));
  RETURN_IF_ERROR(ReadNumbers(Member(graph, "costs"), "costs", network.costs));
  RETURN_IF_ERROR(ReadNumbers(EitherMember(graph, "noTurnFrom", "no_turn_from"), "noTurnFrom",
                              network.no_turn_from));
  RETURN_IF_ERROR(
      ReadNumbers(EitherMember(graph, "noTurnTo", "no_turn_to"), "noTurnTo", network.no_turn_to));
  RETURN_IF_ERROR(ReadNumbers(EitherMember(graph, "closedEdges", "closed_edges"), "closedEdges",
                              network.closed_edges));
  if (network.x.size() != network.y.size()) return Invalid("'x' and 'y' differ in length");
  return network;
}

// Looks through a document for the marks of a graph, without building it.
struct GraphFinder : Json::json_sax_t {
  bool key(std::string& name) override {
    absl::AsciiStrToLower(&name);
    found = depth == 1 && (name == "edges" || name == "nodes" || name == "tails");
    has_links = has_links || (depth == 1 && name == "links");
    at_cells = depth == 1 && name == "cells";
    return !found;
  }
  bool start_object(size_t) override {
    found = is_list;
    ++depth;
    return !found;
  }
  bool end_object() override { return --depth > 0; }
  // A list of lists is a grid's rows.
  bool start_array(size_t) override { return depth > 0 || !std::exchange(is_list, true); }
  // A saved grid has links too.
  bool string(std::string&) override {
    has_cells = has_cells || at_cells;
    return true;
  }

  bool end_array() override { return true; }
  bool null() override { return true; }
  bool boolean(bool) override { return true; }
  bool number_integer(int64_t) override { return true; }
  bool number_unsigned(uint64_t) override { return true; }
  bool number_float(double, const std::string&) override { return true; }
  bool binary(Json::binary_t&) override { return true; }
  bool parse_error(size_t, const std::string&, const Json::exception&) override { return false; }

  int64_t depth = 0;
  bool is_list = false;
  bool found = false;
  bool has_links = false;
  bool at_cells = false;
  bool has_cells = false;
};

// The member whose key is one of `keys` in any letter case, or null.
const Json& LooseMember(const Json& object, std::initializer_list<absl::string_view> keys) {
  static const Json kNone;
  for (const auto& [key, value] : object.items()) {
    if (std::ranges::count(keys, absl::AsciiStrToLower(key)) > 0) return value;
  }
  return kNone;
}

}  // namespace

bool HoldsJsonEdges(absl::string_view json) {
  GraphFinder finder;
  Json::sax_parse(json.begin(), json.end(), &finder, Json::input_format_t::json, /*strict=*/false,
                  /*ignore_comments=*/true);
  return finder.found || (finder.has_links && !finder.has_cells);
}

absl::StatusOr<Network> ReadJsonEdges(absl::string_view json, bool undirected) {
  ASSIGN_OR_RETURN(const Json document, formats::ParseJson(json));
  if (document.contains("tails")) {
    if (undirected) return Invalid("--undirected is for edge lists, and this is a saved graph");
    return ReadSavedGraph(document);
  }
  NetworkBuilder builder(undirected || LooseMember(document, {"directed"}) == false ||
                         LooseMember(LooseMember(document, {"options"}), {"type"}) == "undirected");
  if (const Json& nodes = LooseMember(document, {"nodes"});
      !nodes.is_null() && !nodes.is_number()) {
    RETURN_IF_ERROR(ForEachRecord(nodes, "nodes", UnnamedNode,
                                  [&](const Columns& columns, Fields fields, size_t index) {
                                    return builder.AddNode(columns, fields, index);
                                  }));
    builder.CloseNodes();
  }
  const Json& edges = document.is_array() ? document : LooseMember(document, {"edges", "links"});
  RETURN_IF_ERROR(ForEachRecord(edges, "edges", Columns::InOrder,
                                [&](const Columns& columns, Fields fields, size_t) {
                                  return builder.AddEdge(columns, fields);
                                }));
  ASSIGN_OR_RETURN(Network network, std::move(builder).Build());
  network.geographic |= LooseMember(document, {"geographic"}) == true;
  return network;
}

bool HoldsNetworkXEdges(absl::string_view text) {
  formats::Lines lines(text);
  while (const auto line = lines.Next()) {
    if (!absl::StartsWith(*line, "#"))
      return absl::EndsWith(*line, " {}") ||
             (absl::StrContains(*line, " {'") && absl::EndsWith(*line, "}"));
  }
  return false;
}

absl::StatusOr<Network> ReadNetworkXEdges(absl::string_view text, bool undirected) {
  NetworkBuilder builder(undirected);
  formats::Lines lines(text);
  while (const auto line = lines.Next()) {
    if (absl::StartsWith(*line, "#") && !absl::EndsWith(*line, "}")) continue;
    const size_t brace = std::min(line->find('{'), line->size());
    std::vector<std::string> names = {"from", "to"};
    std::vector<std::string> fields =
        absl::StrSplit(line->substr(0, brace), ' ', absl::SkipEmpty());
    const absl::StatusOr<Json> attributes = formats::ParseJson(absl::StrReplaceAll(
        line->substr(brace),
        {{"'", "\""}, {": True", ": true"}, {": False", ": false"}, {": None", ": null"}}));
    if (fields.size() != 2 || !attributes.ok()) {
      return Invalid(lines.place(),
                     ": expected NetworkX's FROM TO {'weight': 4}, with plain values; write it "
                     "with write_weighted_edgelist");
    }
    AppendMembers(*attributes, names, fields);
    RETURN_IF_ERROR(formats::At(lines.place(), builder.AddEdge(Columns(names), fields)));
  }
  return std::move(builder).Build();
}

}  // namespace pathfinder::roads
