// Edge lists in CSV and JSON. `undirected` adds the reverse of each edge that does not say itself.

#ifndef PATHFINDER_CLIENT_FORMATS_ROADS_EDGE_LISTS_EDGE_LIST_H_
#define PATHFINDER_CLIENT_FORMATS_ROADS_EDGE_LISTS_EDGE_LIST_H_

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/formats/roads/edge_lists/records.h"

namespace pathfinder::roads {

// Whether one of the first rows names the columns for both ends of an edge.
bool HasEdgeHeader(absl::string_view csv);
absl::StatusOr<Network> ReadCsvEdges(absl::string_view csv, NetworkBuilder builder);

// Likewise for a node's ID and position. The edges that `builder` gets next must keep to these.
bool HasNodeHeader(absl::string_view csv);
absl::Status ReadCsvNodes(absl::string_view csv, NetworkBuilder& builder);

// Whether the document is a list of objects, or has a list of nodes or edges at its top.
bool HoldsJsonEdges(absl::string_view json);
absl::StatusOr<Network> ReadJsonEdges(absl::string_view json, bool undirected);

// Lines such as `0 1 {'weight': 4}`, from NetworkX's write_edgelist.
bool HoldsNetworkXEdges(absl::string_view text);
absl::StatusOr<Network> ReadNetworkXEdges(absl::string_view text, bool undirected);

}  // namespace pathfinder::roads

#endif  // PATHFINDER_CLIENT_FORMATS_ROADS_EDGE_LISTS_EDGE_LIST_H_
