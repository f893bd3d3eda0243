#include "client/formats/roads/graph_file.h"

#include <algorithm>
#include <fstream>
#include <initializer_list>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "client/formats/roads/edge_lists/dimacs.h"
#include "client/formats/roads/edge_lists/edge_list.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::roads {
namespace {

bool HasSuffix(const std::filesystem::path& path,
               std::initializer_list<absl::string_view> suffixes) {
  return std::ranges::any_of(suffixes, [&](absl::string_view suffix) {
    return absl::EndsWithIgnoreCase(path.string(), suffix);
  });
}

bool IsJson(absl::string_view text) {
  text = absl::StripLeadingAsciiWhitespace(text);
  return !text.empty() && absl::StrContains("{[/", text.front());  // A slash starts a comment.
}

// The start of a file's text. Empty for a binary file, and for a pipe, which can be read only once.
std::string PeekAt(const std::filesystem::path& path) {
  if (std::error_code error; !is_regular_file(path, error)) return "";
  std::string bytes(size_t{1} << 16, '\0');
  std::ifstream in(path, std::ios::binary);
  bytes.resize(in.read(bytes.data(), std::ssize(bytes)).gcount());
  return formats::AsText(std::move(bytes)).value_or("");
}

bool IsXml(absl::string_view text) {
  return absl::StartsWith(absl::StripLeadingAsciiWhitespace(text), "<");
}

enum class Kind { kOsm, kDimacs, kDimacsCoordinates, kOther };

Kind KindOf(const std::filesystem::path& path, absl::string_view start) {
  if (HasSuffix(path, {".pbf", ".osm", ".osm.gz", ".osm.bz2", ".osm.xml"}) ||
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

absl::StatusOr<Network> ReadByKind(const std::filesystem::path& path, Kind kind,
                                   const ReadOptions& options) {
  if (options.profile && kind != Kind::kOsm)
    return formats::Invalid("--profile is for OpenStreetMap files");
  if (options.undirected && kind != Kind::kOther)
    return formats::Invalid("--undirected is for edge lists");
  if (kind == Kind::kOsm)
    return ReadOsm(path, options.profile.value_or(Profile::kCar), options.progress);
  if (kind == Kind::kDimacs) return ReadDimacs(path);
  if (kind == Kind::kDimacsCoordinates) {
    return formats::Invalid(
        "is a DIMACS auxiliary file, with no arcs; upload the .gr file, which takes coordinates "
        "from the .co beside it");
  }
  if (HasSuffix(path, {".gz"})) return formats::Invalid("is compressed; unpack it first");
  ASSIGN_OR_RETURN(const std::string text, formats::ReadText(path));
  if (IsJson(text)) return ReadJsonEdges(text, options.undirected);
  return HoldsNetworkXEdges(text) ? ReadNetworkXEdges(text, options.undirected)
                                  : ReadCsvEdges(text, options.undirected);
}

}  // namespace

bool IsGraphFile(const std::filesystem::path& path) {
  const std::string start = PeekAt(path);
  if (KindOf(path, start) != Kind::kOther || HasSuffix(path, {".gr.gz", ".edges", ".edgelist"}))
    return true;
  // Pixels, or a comment in a grid's file, could pass for a header.
  if (HasSuffix(path, {".map", ".tmj", ".ldtk", ".yaml", ".yml", ".pgm", ".pbm", ".ppm"}) ||
      IsXml(start) || absl::StartsWith(start, "P2") || absl::StartsWith(start, "P5")) {
    return false;
  }
  if (!IsJson(start)) return HasEdgeHeader(start) || HoldsNetworkXEdges(start);
  const absl::StatusOr<std::string> text = formats::ReadText(path);
  return text.ok() && HoldsJsonEdges(*text);
}

absl::StatusOr<Network> ReadGraphFile(const std::filesystem::path& path,
                                      const ReadOptions& options) {
  const Kind kind = KindOf(path, PeekAt(path));
  ASSIGN_OR_RETURN(Network network, formats::At(path.string(), ReadByKind(path, kind, options)));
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
