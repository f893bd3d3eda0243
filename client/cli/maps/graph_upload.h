#ifndef PATHFINDER_CLIENT_CLI_MAPS_GRAPH_UPLOAD_H_
#define PATHFINDER_CLIENT_CLI_MAPS_GRAPH_UPLOAD_H_

#include <string>

#include "client/cli/core/command.h"
#include "client/cli/maps/upload.h"
#include "client/formats/roads/graph_file.h"

namespace pathfinder::cli {

// The flags of `upload` for graphs, and the reading that they steer.
class GraphUpload {
 public:
  static constexpr char kGroup[] = "Graph files";

  explicit GraphUpload(CLI::App& command);

  // Whether the flags or the file say that it holds a graph.
  bool Claims(const std::string& file) const;

  absl::StatusOr<Upload> Read(const std::string& file, const roads::Progress& progress) const;

 private:
  const CLI::App& command_;
  int profile_ = 0;
  bool edge_list_ = false;
  bool undirected_ = false;
  std::string nodes_;
  std::string node_names_;
};

}  // namespace pathfinder::cli

#endif  // PATHFINDER_CLIENT_CLI_MAPS_GRAPH_UPLOAD_H_
