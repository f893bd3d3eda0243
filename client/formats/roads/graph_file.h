// Reads the graph files that users have.

#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_GRAPH_FILE_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_GRAPH_FILE_H_

#include <filesystem>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "client/formats/roads/network/network.h"
#include "client/formats/roads/osm/osm.h"

namespace pathfinder::roads {

// An option that the file's format has no use for is an error, named by its flag.
struct ReadOptions {
  std::optional<Profile> profile;  // --profile; car if unset.
  bool undirected = false;         // --undirected
  std::filesystem::path nodes;     // --nodes: a table of nodes, for a CSV file of edges.
  Progress progress;
};

// By the file's name or content. A pipe is left unread, so only its name counts.
bool IsGraphFile(const std::filesystem::path& path);

// What is not OpenStreetMap or DIMACS is read as an edge list. An error is one line that names the
// file and the place.
absl::StatusOr<Network> ReadGraphFile(const std::filesystem::path& path,
                                      const ReadOptions& options = {});

// What was understood of a file, as lines for a person.
std::string Summarize(const Network& network);

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_GRAPH_FILE_H_
