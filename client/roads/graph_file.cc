#include "client/roads/graph_file.h"

#include <algorithm>
#include <initializer_list>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"
#include "client/roads/dimacs.h"
#include "client/roads/edge_list.h"

namespace pathfinder::roads {
namespace {

bool HasSuffix(const std::filesystem::path& path,
               std::initializer_list<absl::string_view> suffixes) {
  return std::ranges::any_of(suffixes, [&](absl::string_view suffix) {
    return absl::EndsWithIgnoreCase(path.string(), suffix);
  });
}

bool IsOsm(const std::filesystem::path& path) {
  return HasSuffix(path, {".pbf", ".osm", ".osm.gz", ".osm.bz2", ".osm.xml"});
}

bool IsJson(absl::string_view text) {
  text = absl::StripLeadingAsciiWhitespace(text);
  return !text.empty() && absl::StrContains("{[/", text.front());  // A slash starts a comment.
}

absl::StatusOr<Network> ReadByKind(const std::filesystem::path& path, const ReadOptions& options) {
  const bool dimacs = HasSuffix(path, {".gr"});
  if (options.profile && !IsOsm(path))
    return formats::Invalid("--profile is for OpenStreetMap files");
  if (options.undirected && (dimacs || IsOsm(path)))
    return formats::Invalid("--undirected is for edge lists");
  if (IsOsm(path)) return ReadOsm(path, options.profile.value_or(Profile::kCar), options.progress);
  if (dimacs) return ReadDimacs(path);
  if (HasSuffix(path, {".gz"})) return formats::Invalid("is compressed; unpack it first");
  ASSIGN_OR_RETURN(const std::string text, formats::ReadText(path));
  return IsJson(text) ? ReadJsonEdges(text, options.undirected)
                      : ReadCsvEdges(text, options.undirected);
}

}  // namespace

bool IsGraphFile(const std::filesystem::path& path) {
  if (IsOsm(path) || HasSuffix(path, {".gr", ".gr.gz", ".edges", ".edgelist"})) return true;
  // A pipe can be read only once.
  std::error_code error;
  if (!HasSuffix(path, {".json", ".csv", ".tsv", ".txt"}) || !is_regular_file(path, error))
    return false;
  const absl::StatusOr<std::string> text = formats::ReadText(path);
  return text.ok() && (IsJson(*text) ? HoldsJsonEdges(*text) : HasEdgeHeader(*text));
}

absl::StatusOr<Network> ReadGraphFile(const std::filesystem::path& path,
                                      const ReadOptions& options) {
  ASSIGN_OR_RETURN(Network network, formats::At(path.string(), ReadByKind(path, options)));
  if (network.geographic && !IsOsm(path)) {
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
