#include "client/formats/roads/edge_lists/dimacs.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <span>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "client/formats/roads/edge_lists/numbers.h"
#include "client/formats/roads/packing/packed_file.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::roads {
namespace {

using formats::Invalid;
using Words = std::span<const absl::string_view>;

// Visits the words of each line that is not a comment.
absl::Status ForEachStatement(const std::filesystem::path& path,
                              absl::FunctionRef<absl::Status(Words)> visit) {
  ASSIGN_OR_RETURN(const std::string text, ReadUnpackedText(path));
  formats::Lines lines(text);
  while (const auto line = lines.Next()) {
    if (absl::StartsWithIgnoreCase(*line, "c")) continue;
    const std::vector<absl::string_view> words =
        absl::StrSplit(*line, absl::ByAnyChar(" \t"), absl::SkipEmpty());
    if (const absl::Status status = visit(words); !status.ok())
      return formats::At(lines.place(), status);
  }
  return absl::OkStatus();
}

absl::StatusOr<uint32_t> ParseBetween(absl::string_view what, absl::string_view word,
                                      uint32_t least, uint32_t most) {
  uint32_t value = 0;
  if (absl::SimpleAtoi(word, &value) && value >= least && value <= most) return value;
  return Invalid(what, " is ", formats::Quote(word), "; it must be from ", least, " to ", most);
}

// The challenge has USA-road-d.NY.co for both USA-road-d.NY.gr and USA-road-t.NY.gr.
std::optional<std::filesystem::path> FindCoordinates(const std::filesystem::path& path) {
  const std::string own = UnpackedName(path).stem().string();
  for (const std::string& stem : {own, absl::StrReplaceAll(own, {{"USA-road-t", "USA-road-d"}})}) {
    for (const char* suffix : {".co", ".CO", ".co.gz", ".co.bz2"}) {
      std::filesystem::path candidate = path.parent_path() / (stem + suffix);
      if (std::error_code error; is_regular_file(candidate, error)) return candidate;
    }
  }
  return std::nullopt;
}

absl::Status ReadArcs(const std::filesystem::path& path, Network& network) {
  std::optional<uint32_t> declared_arcs;
  RETURN_IF_ERROR(ForEachStatement(path, [&](Words words) -> absl::Status {
    if (!declared_arcs) {
      if (words.size() != 4 || !absl::EqualsIgnoreCase(words[0], "p"))
        return Invalid("expected 'p sp NODES ARCS'");
      ASSIGN_OR_RETURN(network.node_count, ParseBetween("the node count", words[2], 1, kMaxItems));
      ASSIGN_OR_RETURN(declared_arcs, ParseBetween("the arc count", words[3], 0, kMaxItems));
      return absl::OkStatus();
    }
    if (words.size() != 4 || !absl::EqualsIgnoreCase(words[0], "a"))
      return Invalid("expected 'a FROM TO COST'");
    if (network.edge_count() == *declared_arcs)
      return Invalid("more arcs than the ", *declared_arcs, " declared");
    ASSIGN_OR_RETURN(const uint32_t tail, ParseBetween("a node", words[1], 1, network.node_count));
    ASSIGN_OR_RETURN(const uint32_t head, ParseBetween("a node", words[2], 1, network.node_count));
    ASSIGN_OR_RETURN(const double cost, ParseCost(words[3]));
    network.AddEdge(tail - 1, head - 1, cost);
    return absl::OkStatus();
  }));
  if (!declared_arcs) return Invalid("has no 'p sp NODES ARCS' line");
  if (network.edge_count() < *declared_arcs) {
    return Invalid("ends after ", network.edge_count(), " of its ", *declared_arcs, " arcs");
  }
  return absl::OkStatus();
}

absl::Status ReadCoordinates(const std::filesystem::path& path, Network& network) {
  network.x.assign(network.node_count, std::numeric_limits<double>::quiet_NaN());
  network.y = network.x;
  RETURN_IF_ERROR(ForEachStatement(path, [&](Words words) -> absl::Status {
    if (absl::EqualsIgnoreCase(words[0], "p")) return absl::OkStatus();
    if (words.size() != 4 || !absl::EqualsIgnoreCase(words[0], "v"))
      return Invalid("expected 'v NODE X Y'");
    ASSIGN_OR_RETURN(const uint32_t node,
                     ParseBetween("the node", words[1], 1, network.node_count));
    ASSIGN_OR_RETURN(network.x[node - 1], ParseNumber("x", words[2]));
    ASSIGN_OR_RETURN(network.y[node - 1], ParseNumber("y", words[3]));
    return absl::OkStatus();
  }));
  const auto missing = std::ranges::find_if(network.x, [](double x) { return std::isnan(x); });
  if (missing != network.x.end())
    return Invalid("node ", missing - network.x.begin() + 1, " is missing");
  return absl::OkStatus();
}

// The challenge's road maps are in millionths of a degree, but nothing in a file says so.
void ReadAsDegreesIfLikely(Network& network) {
  constexpr double kDegree = 1e6;
  const auto largest = [](const std::vector<double>& values) {
    const auto [least, most] = std::ranges::minmax(values);
    return std::max(-least, most) / kDegree;
  };
  const double longitude = largest(network.x);
  const double latitude = largest(network.y);
  if (longitude > 180 || latitude > 90 || std::max(longitude, latitude) < 1) return;
  for (double& x : network.x) x /= kDegree;
  for (double& y : network.y) y /= kDegree;
  network.geographic = true;
  network.notes.emplace_back("coordinates are read as millionths of a degree");
}

}  // namespace

absl::StatusOr<Network> ReadDimacs(const std::filesystem::path& path) {
  Network network;
  RETURN_IF_ERROR(ReadArcs(path, network));
  network.notes.emplace_back("nodes are numbered from 0: the file's node 1 is node 0");
  for (uint32_t node = 1; node <= network.node_count; ++node)
    network.node_names.push_back(absl::StrCat(node));

  if (const std::optional<std::filesystem::path> coordinates = FindCoordinates(path)) {
    RETURN_IF_ERROR(
        formats::At(coordinates->filename().string(), ReadCoordinates(*coordinates, network)));
    ReadAsDegreesIfLikely(network);
  }
  return network;
}

}  // namespace pathfinder::roads
