#include "client/formats/roads/edge_lists/records.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "client/formats/comments.h"
#include "client/formats/roads/edge_lists/line_string.h"
#include "client/formats/roads/edge_lists/numbers.h"
#include "client/formats/roads/network/distance.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::roads {
namespace {

using formats::Invalid;
using formats::Quote;
using Names = std::initializer_list<absl::string_view>;

constexpr size_t kMostIgnoredShown = 20;
constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

bool IsMissing(double value) { return std::isnan(value); }

// "From node", "from_id" and "From (junction)" all give "from".
std::string PlainName(absl::string_view name) {
  std::string letters;
  for (const char c : name.substr(0, name.find_first_of("(["))) {
    if (absl::ascii_isalnum(c)) letters += absl::ascii_tolower(c);
  }
  absl::string_view plain = letters;
  for (const absl::string_view filler : {"id", "node"}) {
    if (plain != filler) absl::ConsumeSuffix(&plain, filler);
  }
  return std::string(plain);
}

// The column with the first of `wanted` that is present.
Columns::Column FindColumn(const std::vector<std::string>& names, Names wanted,
                           absl::string_view prefix = "", absl::string_view suffix = "") {
  for (const absl::string_view name : wanted) {
    const auto found = std::ranges::find(names, absl::StrCat(prefix, name, suffix));
    if (found != names.end()) return found - names.begin();
  }
  return std::nullopt;
}

Columns::Position FindPosition(const std::vector<std::string>& names, absl::string_view prefix,
                               absl::string_view suffix) {
  const Columns::Position degrees = {
      FindColumn(names, {"lon", "lng", "long", "longitude"}, prefix, suffix),
      FindColumn(names, {"lat", "latitude"}, prefix, suffix), true};
  if (degrees.x && degrees.y) return degrees;
  return {FindColumn(names, {"x"}, prefix, suffix), FindColumn(names, {"y"}, prefix, suffix)};
}

// The position of an edge's end is in columns such as from_x, or x1.
Columns::Position FindEnd(const std::vector<std::string>& names, Columns::Column end,
                          absl::string_view number) {
  const Columns::Position named = FindPosition(names, end ? names[*end] : "", "");
  return named.x ? named : FindPosition(names, "", number);
}

absl::string_view FieldAt(Fields fields, Columns::Column column) {
  return column && *column < fields.size() ? absl::string_view(fields[*column]) : "";
}

absl::StatusOr<bool> ParseYesOrNo(absl::string_view text) {
  if (bool yes = false; absl::SimpleAtob(text, &yes)) return yes;
  if (text == "1.0" || text == "0.0") return text == "1.0";
  return Invalid("the direction is ", Quote(text), ", not yes or no");
}

// Data frames and spreadsheets write the whole number 7 as 7.0 or 7,0, and a large one perhaps as
// 5.000000002E+09. With no plus sign, 2E5 is as likely to be a name.
std::string PlainNodeName(absl::string_view name) {
  constexpr double kLargestExact = 9e15;
  const size_t last = name.find_last_not_of('0');
  const bool ends_in_zeros = last != absl::string_view::npos && last + 1 < name.size() &&
                             (name[last] == '.' || name[last] == ',');
  const bool has_exponent = absl::StrContains(name, "e+") || absl::StrContains(name, "E+");
  if (!ends_in_zeros && !has_exponent) return std::string(name);
  const absl::StatusOr<double> number = ParseNumber("", name);
  if (!number.ok()) return std::string(name);
  if (ends_in_zeros) return std::string(name.substr(0, last));
  const bool is_whole = std::abs(*number) < kLargestExact && *number == std::floor(*number);
  return is_whole ? absl::StrFormat("%.0f", *number) : std::string(name);
}

bool HasComma(absl::string_view name) { return absl::StrContains(name, ','); }

// "3,0" is the number 3, unless names such as "3,1" show it to be a pair of coordinates.
// `merged` is empty, or such a name that was taken for a node with another spelling.
absl::Status DropDecimalCommas(std::vector<std::string>& names, absl::string_view merged) {
  const auto pair = std::ranges::find_if(names, [](const std::string& name) {
    return HasComma(name) && HasComma(PlainNodeName(name));
  });
  if (pair != names.end()) {
    if (merged.empty()) return absl::OkStatus();
    return Invalid("node ", Quote(merged), " could be node ", Quote(PlainNodeName(merged)),
                   ", or a pair like ", Quote(*pair), "; write pairs without a comma");
  }
  for (std::string& name : names) {
    if (HasComma(name)) name = PlainNodeName(name);
  }
  return absl::OkStatus();
}

std::string NoteOnNumbering(const std::vector<std::string>& names) {
  constexpr size_t kShown = 8;
  std::string note = "nodes are numbered in order of appearance";
  for (size_t node = 0; node < std::min(names.size(), kShown); ++node) {
    absl::StrAppend(&note, node == 0 ? ": " : ", ", node, " is ", Quote(names[node]));
  }
  return names.size() > kShown ? note + ", ... (--node-names writes them all)" : note;
}

}  // namespace

Columns::Columns(Fields names) : count(names.size()) {
  std::vector<std::string> plain;
  for (const std::string& name : names) plain.push_back(PlainName(name));
  std::ranges::replace(plain, "unnamed0", "");  // The index of a data frame that was saved twice.
  from = FindColumn(plain, {"from", "source", "src", "tail", "start", "origin", "u", "node1"});
  to = FindColumn(plain,
                  {"to", "target", "dst", "dest", "destination", "head", "end", "v", "node2"});
  cost = FindColumn(plain, {"cost", "weight", "traveltime", "time", "duration", "seconds",
                            "minutes", "length", "distance", "dist", "value", "w"});
  reverse_cost = FindColumn(plain, {"reversecost"});
  one_way = FindColumn(plain, {"oneway", "directed"});
  two_way = FindColumn(plain, {"twoway", "bidirectional", "undirected"});
  direction = FindColumn(plain, {"direction", "dir"});
  id = FindColumn(plain, {"id", "node", "osm", "name", "key"});
  geometry = FindColumn(plain, {"geometry", "wkt"});
  const auto has = [&](absl::string_view name) { return FindColumn(plain, {name}).has_value(); };
  // Its `oneway` describes the street. Its undirected graphs have `from` beside `u`.
  is_osmnx = has_ends()
                 ? !has("from") && (has("key") || has("reversed")) && (has("osm") || has("u"))
                 : has("osm");
  if (is_osmnx) one_way.reset();
  at = FindPosition(plain, "", "");
  from_at = FindEnd(plain, from, "1");
  to_at = FindEnd(plain, to, "2");
  if (cost) cost_name = names[*cost];
  type = FindColumn(plain, {"type"});
  const Column read[] = {from,      to,        cost,    one_way, two_way, direction,
                         from_at.x, from_at.y, to_at.x, to_at.y, geometry};
  for (size_t column = 0; column < count; ++column) {
    if (plain[column].empty() || std::ranges::count(read, column) > 0) continue;
    if (!cost && column != id && !is_osmnx) unknown.emplace_back(column, names[column]);
    if (column != type && column != reverse_cost) ignored.push_back(Quote(names[column]));
  }
}

const Columns& Columns::InOrder(size_t field_count) {
  static const std::string kNames[] = {"from", "to", "cost"};
  static const Columns kPair(Fields(kNames, 2));
  static const Columns kTriple(kNames);
  return field_count > 2 ? kTriple : kPair;
}

absl::Status NetworkBuilder::AddNode(const Columns& columns, Fields fields, size_t index) {
  is_osmnx_ = is_osmnx_ || columns.is_osmnx;
  const std::string name =
      columns.id ? std::string(FieldAt(fields, columns.id)) : absl::StrCat(index);
  const uint32_t fresh = network_.node_count;
  ASSIGN_OR_RETURN(const uint32_t node, NodeNamed(name));
  if (node != fresh) return Invalid("node ", Quote(name), " is listed twice");
  return Place(node, columns.at, fields);
}

absl::Status NetworkBuilder::AddEdge(const Columns& columns, Fields fields) {
  if (!columns.has_ends()) return Invalid("an edge needs 'from' and 'to'");
  if (network_.edge_count() >= kMaxItems) return Invalid("more than ", kMaxItems, " edges");
  ASSIGN_OR_RETURN(const uint32_t tail, NodeNamed(FieldAt(fields, columns.from)));
  ASSIGN_OR_RETURN(const uint32_t head, NodeNamed(FieldAt(fields, columns.to)));
  RETURN_IF_ERROR(Place(tail, columns.from_at, fields));
  RETURN_IF_ERROR(Place(head, columns.to_at, fields));
  if (!columns.from_at.x && !nodes_closed_)
    PlaceByGeometry(tail, head, FieldAt(fields, columns.geometry));
  is_osmnx_ = is_osmnx_ || columns.is_osmnx;
  for (const auto& [column, name] : columns.unknown) {
    if (!ParseNumber(name, FieldAt(fields, column)).ok()) continue;
    return Invalid("there is no 'cost', but ", Quote(name),
                   " holds a number; rename it 'cost', or remove it");
  }
  if (columns.cost) cost_name_ = columns.cost_name;
  for (const std::string& name : columns.ignored) {
    if (ignored_.size() < kMostIgnoredShown) ignored_.insert(name);
  }

  const auto add = [&](uint32_t from, uint32_t to, Columns::Column column) -> absl::Status {
    const absl::string_view text = FieldAt(fields, column);
    // As in pgRouting, whose column this is, a negative cost closes one direction.
    if (columns.reverse_cost && absl::StartsWith(text, "-")) return absl::OkStatus();
    ASSIGN_OR_RETURN(const double cost, column ? ParseCost(text) : kMissing);
    RETURN_IF_ERROR(CheckDecimalMark(text));
    network_.AddEdge(from, to, cost);
    return absl::OkStatus();
  };
  if (!FieldAt(fields, columns.reverse_cost).empty()) {
    RETURN_IF_ERROR(add(tail, head, columns.cost));
    return add(head, tail, columns.reverse_cost);
  }
  ASSIGN_OR_RETURN(const Direction direction, DirectionOf(columns, fields));
  if (direction == Direction::kBackward) return add(head, tail, columns.cost);
  RETURN_IF_ERROR(add(tail, head, columns.cost));
  return direction == Direction::kBoth && tail != head ? add(head, tail, columns.cost)
                                                       : absl::OkStatus();
}

absl::StatusOr<Network> NetworkBuilder::Build() && {
  if (network_.node_count == 0) return Invalid("holds no edges");
  RETURN_IF_ERROR(DropDecimalCommas(network_.node_names, merged_with_comma_));
  RETURN_IF_ERROR(SettlePositions());
  RETURN_IF_ERROR(FillMissingCosts());
  if (!ignored_.empty())
    network_.notes.push_back("ignored columns: " + absl::StrJoin(ignored_, ", "));
  NumberNodes();
  return std::move(network_);
}

absl::StatusOr<uint32_t> NetworkBuilder::NodeNamed(absl::string_view name) {
  if (name.empty()) return Invalid("a node's name or number is missing");
  const auto [entry, is_new] = nodes_.try_emplace(PlainNodeName(name), network_.node_count);
  if (is_new) {
    if (formats::IsErrorValue(name)) return Invalid(Quote(name), " is an error value, not a node");
    if (nodes_closed_) return Invalid("node ", Quote(name), " is not in the list of nodes");
    if (++network_.node_count > kMaxItems) return Invalid("more than ", kMaxItems, " nodes");
    network_.node_names.emplace_back(HasComma(name) ? name : entry->first);
    network_.x.push_back(kMissing);
    network_.y.push_back(kMissing);
  } else if (const std::string& known = network_.node_names[entry->second];
             known != name && HasComma(known) != HasComma(name)) {
    merged_with_comma_ = HasComma(known) ? known : std::string(name);
  }
  return entry->second;
}

absl::Status NetworkBuilder::Place(uint32_t node, const Columns::Position& position,
                                   Fields fields) {
  if (!position.x || !position.y) return absl::OkStatus();
  ASSIGN_OR_RETURN(const double x, ParseNumber("a coordinate", FieldAt(fields, position.x)));
  ASSIGN_OR_RETURN(const double y, ParseNumber("a coordinate", FieldAt(fields, position.y)));
  RETURN_IF_ERROR(CheckDecimalMark(FieldAt(fields, position.x)));
  RETURN_IF_ERROR(CheckDecimalMark(FieldAt(fields, position.y)));
  if (!IsMissing(network_.x[node]) && (network_.x[node] != x || network_.y[node] != y)) {
    return Invalid("node ", Quote(network_.node_names[node]), " was given another position before");
  }
  network_.x[node] = x;
  network_.y[node] = y;
  network_.geographic |= position.geographic;
  return absl::OkStatus();
}

void NetworkBuilder::PlaceByGeometry(uint32_t tail, uint32_t head, absl::string_view text) {
  const auto ends = EndsOfLineString(text);
  if (!ends) return;
  placed_by_geometry_ = true;
  for (const auto& [node, end] : {std::pair(tail, ends->front()), std::pair(head, ends->back())}) {
    if (!IsMissing(network_.x[node]) && end != std::array{network_.x[node], network_.y[node]}) {
      geometry_disagrees_ = true;
    }
    network_.x[node] = end[0];
    network_.y[node] = end[1];
  }
}

// Every node has a position, or none has.
absl::Status NetworkBuilder::SettlePositions() {
  const auto missing = std::ranges::find_if(network_.x, IsMissing);
  const bool is_other_geometry = placed_by_geometry_ && !is_osmnx_;
  if (is_other_geometry && OwnNumbers(/*allow_gaps=*/false).empty() &&
      !OwnNumbers(/*allow_gaps=*/true).empty()) {
    network_.notes.emplace_back(
        "ignored the geometry, to keep the nodes' numbers; for positions, number them from 0 "
        "without a gap, or pass a table of nodes with --nodes");
  } else if (missing == network_.x.end() && !geometry_disagrees_) {
    const auto within = [](double limit) { return [=](double v) { return std::abs(v) <= limit; }; };
    // A projected graph is in metres, and far out of this range.
    const bool may_be_degrees =
        std::ranges::all_of(network_.x, within(180)) && std::ranges::all_of(network_.y, within(90));
    network_.geographic |= is_osmnx_ && may_be_degrees;
    if (is_other_geometry && may_be_degrees) {
      network_.warnings.emplace_back(
          "the geometry is read as flat; if it is in degrees, pass a table of nodes with 'lon' and "
          "'lat' with --nodes");
    }
    return absl::OkStatus();
  } else if (placed_by_geometry_) {
    network_.warnings.emplace_back(
        "the geometry does not give each node one position, so there are none; pass a table of "
        "nodes with --nodes");
  } else if (!std::ranges::all_of(network_.x, IsMissing)) {
    return Invalid("node ", Quote(network_.node_names[missing - network_.x.begin()]),
                   " has no position, though others have");
  } else if (is_osmnx_) {
    network_.notes.emplace_back("for positions, pass OSMnx's table of nodes with --nodes");
  }
  network_.x.clear();
  network_.y.clear();
  return absl::OkStatus();
}

// Where commas mark decimals, "1.200" is likely to be twelve hundred.
absl::Status NetworkBuilder::CheckDecimalMark(absl::string_view number) {
  if (with_point_.empty() && absl::StrContains(number, '.')) with_point_ = std::string(number);
  if (with_comma_.empty() && absl::StrContains(number, ',')) with_comma_ = std::string(number);
  if (with_point_.empty() || with_comma_.empty()) return absl::OkStatus();
  return Invalid(Quote(with_point_), " and ", Quote(with_comma_),
                 " mix decimal marks; use one, and no thousands separator");
}

absl::StatusOr<NetworkBuilder::Direction> NetworkBuilder::DirectionOf(const Columns& columns,
                                                                      Fields fields) const {
  const auto both_if = [](bool both) { return both ? Direction::kBoth : Direction::kForward; };
  if (const auto text = FieldAt(fields, columns.two_way); !text.empty()) {
    ASSIGN_OR_RETURN(const bool two_way, ParseYesOrNo(text));
    return both_if(two_way);
  }
  const absl::string_view type = FieldAt(fields, columns.type);  // As Gephi writes it.
  if (absl::EndsWithIgnoreCase(type, "directed"))
    return both_if(absl::StartsWithIgnoreCase(type, "un"));
  if (const auto text = FieldAt(fields, columns.one_way); !text.empty()) {
    ASSIGN_OR_RETURN(const bool one_way, ParseYesOrNo(text));
    if (!one_way || FieldAt(fields, columns.direction).empty()) return both_if(!one_way);
  }
  const absl::string_view text = FieldAt(fields, columns.direction);
  if (text.empty()) return both_if(undirected_);
  const std::string word = PlainName(text);
  const auto is = [&](Names words) { return std::ranges::count(words, word) > 0; };
  if (is({"both", "twoway", "bidirectional", "undirected"})) return Direction::kBoth;
  if (is({"forward", "oneway", "directed"})) return Direction::kForward;
  if (is({"backward", "reverse"})) return Direction::kBackward;
  return Invalid("the direction is ", Quote(text),
                 ", not both, forward or backward; rename the column if it means something else");
}

absl::Status NetworkBuilder::FillMissingCosts() {
  if (!cost_name_.empty()) {
    if (std::ranges::any_of(network_.costs, IsMissing))
      return Invalid("some edges have a ", Quote(cost_name_), " and others have none");
    network_.notes.push_back("costs from " + Quote(cost_name_));
    return absl::OkStatus();
  }
  const std::vector<double>& x = network_.x;
  const std::vector<double>& y = network_.y;
  network_.notes.emplace_back(x.empty() ? "no costs given: each edge costs 1"
                                        : "no costs given: each edge costs its length");
  for (uint32_t edge = 0; edge < network_.edge_count(); ++edge) {
    const uint32_t a = network_.tails[edge];
    const uint32_t b = network_.heads[edge];
    const double length = x.empty()             ? 1
                          : network_.geographic ? MetresBetween(x[a], y[a], x[b], y[b])
                                                : std::hypot(x[b] - x[a], y[b] - y[a]);
    network_.costs[edge] = std::max(length, kLeastCost);
  }
  return absl::OkStatus();
}

// Empty unless the names are small whole numbers. An unused number becomes a node with no edges,
// which is harmless unless it needs a position or they are many.
std::vector<uint32_t> NetworkBuilder::OwnNumbers(bool allow_gaps) const {
  const uint32_t count = network_.node_count;
  const size_t limit =
      allow_gaps ? std::min(kMaxItems, size_t{100'000} + size_t{10} * count) : count;
  std::vector<uint32_t> numbers(count);
  for (uint32_t node = 0; node < count; ++node) {
    const std::string& name = network_.node_names[node];
    if (!absl::SimpleAtoi(name, &numbers[node]) || numbers[node] >= limit ||
        name != absl::StrCat(numbers[node])) {
      return {};
    }
  }
  return numbers;
}

// Keeps the file's numbers where it can.
void NetworkBuilder::NumberNodes() {
  const std::vector<uint32_t> numbers = OwnNumbers(/*allow_gaps=*/network_.x.empty());
  if (numbers.empty()) return network_.notes.push_back(NoteOnNumbering(network_.node_names));
  for (std::vector<uint32_t>* ends : {&network_.tails, &network_.heads}) {
    for (uint32_t& node : *ends) node = numbers[node];
  }
  for (std::vector<double>* coordinates : {&network_.x, &network_.y}) {
    const std::vector<double> old = *coordinates;
    for (size_t node = 0; node < old.size(); ++node) (*coordinates)[numbers[node]] = old[node];
  }
  network_.node_count = std::ranges::max(numbers) + 1;
  network_.node_names.clear();
}

}  // namespace pathfinder::roads
