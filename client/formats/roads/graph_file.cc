#include "client/formats/roads/graph_file.h"

#include <algorithm>
#include <initializer_list>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "client/formats/roads/edge_lists/dimacs.h"
#include "client/formats/roads/edge_lists/edge_list.h"
#include "client/formats/roads/packing/packed_file.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::roads {
namespace {

constexpr char kNodesNeedCsv[] = "--nodes is for edge lists in CSV";

// Of the name that it has unpacked.
bool HasSuffix(const std::filesystem::path& path,
               std::initializer_list<absl::string_view> suffixes) {
  return std::ranges::any_of(suffixes, [&](absl::string_view suffix) {
    return absl::EndsWithIgnoreCase(UnpackedName(path).string(), suffix);
  });
}

bool IsJson(absl::string_view text) {
  text = absl::StripLeadingAsciiWhitespace(text);
  return !text.empty() && absl::StrContains("{[/", text.front());  // A slash starts a comment.
}

// The start of a file's text. Empty for a binary file, and for a pipe, which can be read only once.
std::string PeekAt(const std::filesystem::path& path) {
  if (std::error_code error; !is_regular_file(path, error)) return "";
  std::string bytes;
  ForEachBlock(path, [&](absl::string_view block, double) {
    bytes = std::string(block.substr(0, size_t{1} << 16));
    return false;
  }).IgnoreError();  // Reading the file reports it.
  return formats::AsText(std::move(bytes)).value_or("");
}

bool IsXml(absl::string_view text) {
  return absl::StartsWith(absl::StripLeadingAsciiWhitespace(text), "<");
}

bool IsOsmJson(absl::string_view text) {
  const auto has = [&](absl::string_view part) { return absl::StrContains(text, part); };
  return IsJson(text) && has("\"elements\"") &&
         (has("\"osm3s\"") || (has("\"type\"") && has("\"lat\"")));
}

OsmEncoding EncodingOf(const std::filesystem::path& path, absl::string_view start) {
  if (HasSuffix(path, {".pbf"})) return OsmEncoding::kPbf;
  return IsJson(start) ? OsmEncoding::kJson : OsmEncoding::kXml;
}

enum class Kind { kOsm, kDimacs, kDimacsCoordinates, kOther };

Kind KindOf(const std::filesystem::path& path, absl::string_view start) {
  if (HasSuffix(path, {".pbf", ".osm", ".osh", ".osm.xml"}) || IsOsmJson(start) ||
      (IsXml(start) && absl::StrContains(start, "<osm"))) {
    return Kind::kOsm;
  }
  formats::Lines lines(start);
  while (const auto line = lines.Next()) {
    if (absl::StartsWithIgnoreCase(*line, "c")) continue;  // A DIMACS comment.
    const std::vector<std::string> words =
        absl::StrSplit(absl::AsciiStrToLower(*line), absl::ByAnyChar(" \t"), absl::SkipEmpty());
    if (words.size() < 4 || words[0] != "p") break;
    if (words[1] == "sp") return Kind::kDimacs;
    if (words[1] == "aux") return Kind::kDimacsCoordinates;
    break;
  }
  return HasSuffix(path, {".gr"}) ? Kind::kDimacs : Kind::kOther;
}

absl::Status ReadNodeTable(const std::filesystem::path& path, NetworkBuilder& builder) {
  ASSIGN_OR_RETURN(const std::string text, ReadUnpackedText(path));
  return ReadCsvNodes(text, builder);
}

absl::StatusOr<Network> ReadEdgeList(const std::filesystem::path& path,
                                     const ReadOptions& options) {
  ASSIGN_OR_RETURN(const std::string text, ReadUnpackedText(path));
  if (IsJson(text) || HoldsNetworkXEdges(text)) {
    if (!options.nodes.empty()) return formats::Invalid(kNodesNeedCsv);
    return (IsJson(text) ? ReadJsonEdges : ReadNetworkXEdges)(text, options.undirected);
  }
  if (!HasEdgeHeader(text) && HasNodeHeader(text)) {
    return formats::Invalid("lists nodes; upload the edges, and pass this file with --nodes");
  }
  NetworkBuilder builder(options.undirected);
  if (!options.nodes.empty()) {
    RETURN_IF_ERROR(formats::At(options.nodes.string(), ReadNodeTable(options.nodes, builder)));
  }
  return ReadCsvEdges(text, std::move(builder));
}

absl::StatusOr<Network> ReadByKind(const std::filesystem::path& path, absl::string_view start,
                                   Kind kind, const ReadOptions& options) {
  if (!options.nodes.empty() && kind != Kind::kOther) return formats::Invalid(kNodesNeedCsv);
  if (options.profile && kind != Kind::kOsm)
    return formats::Invalid("--profile is for OpenStreetMap files");
  if (options.undirected && kind != Kind::kOther)
    return formats::Invalid("--undirected is for edge lists");
  if (kind == Kind::kOsm)
    return ReadOsm(path, EncodingOf(path, start), options.profile.value_or(Profile::kCar),
                   options.progress);
  if (kind == Kind::kDimacs) return ReadDimacs(path);
  if (kind == Kind::kDimacsCoordinates) {
    return formats::Invalid(
        "is a DIMACS auxiliary file, with no arcs; upload the .gr file, which takes coordinates "
        "from the .co beside it");
  }
  return ReadEdgeList(path, options);
}

}  // namespace

bool IsGraphFile(const std::filesystem::path& path) {
  const std::string start = PeekAt(path);
  if (KindOf(path, start) != Kind::kOther || HasSuffix(path, {".edges", ".edgelist"})) return true;
  // Pixels, or a comment in a grid's file, could pass for a header.
  if (HasSuffix(path, {".map", ".tmj", ".ldtk", ".yaml", ".yml", ".pgm", ".pbm", ".ppm"}) ||
      IsXml(start) || absl::StartsWith(start, "P2") || absl::StartsWith(start, "P5")) {
    return false;
  }
  if (!IsJson(start))
    return HasEdgeHeader(start) || HasNodeHeader(start) || HoldsNetworkXEdges(start);
  const absl::StatusOr<std::string> text = ReadUnpackedText(path);
  return text.ok() && HoldsJsonEdges(*text);
}

absl::StatusOr<Network> ReadGraphFile(const std::filesystem::path& path,
                                      const ReadOptions& options) {
  const std::string start = PeekAt(path);
  const Kind kind = KindOf(path, start);
  ASSIGN_OR_RETURN(Network network,
                   formats::At(path.string(), ReadByKind(path, start, kind, options)));
  if (network.geographic && kind != Kind::kOsm) {
    network.notes.emplace_back("the times that `find` prints hold only if these costs are seconds");
  }
  return network;
}

std::string Summarize(const Network& network) {
  std::string text =
      absl::StrCat("Read a graph: ", formats::Count(network.node_count, "node"), ", ",
                   formats::Count(network.edge_count(), "directed edge"), ", ",
                   formats::Count(network.no_turn_from.size(), "forbidden turn"), "\n");
  if (network.x.empty()) {
    text += "  no coordinates\n";
  } else {
    const auto [west, east] = std::ranges::minmax(network.x);
    const auto [south, north] = std::ranges::minmax(network.y);
    absl::StrAppendFormat(&text, "  %s %.7g to %.7g, %s %.7g to %.7g\n",
                          network.geographic ? "longitude" : "x", west, east,
                          network.geographic ? "latitude" : "y", south, north);
  }
  for (const std::string& note : network.notes) absl::StrAppend(&text, "  ", note, "\n");
  return text;
}

}  // namespace pathfinder::roads
