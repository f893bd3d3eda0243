#include "client/cli/maps/graph_upload.h"

#include "absl/strings/str_replace.h"
#include "client/cli/arguments/flags.h"
#include "client/cli/maps/convert.h"

namespace pathfinder::cli {
namespace {

std::string NodeNamesAsCsv(const roads::Network& network) {
  std::string csv = "node,name\n";
  for (uint32_t node = 0; node < network.node_count; ++node) {
    const std::string name =
        network.node_names.empty() ? absl::StrCat(node) : network.node_names[node];
    absl::StrAppend(&csv, node, ",\"", absl::StrReplaceAll(name, {{"\"", "\"\""}}), "\"\n");
  }
  return csv;
}

}  // namespace

GraphUpload::GraphUpload(CLI::App& command) : command_(command) {
  for (CLI::Option* option :
       {AddChoice(command, "--profile", profile_,
                  {{"car", static_cast<int>(roads::Profile::kCar)},
                   {"foot", static_cast<int>(roads::Profile::kFoot)}},
                  "Who travels an OpenStreetMap file; car by default"),
        command.add_flag("--edge-list", edge_list_,
                         "Rows of numbers with no header are edges, not a grid"),
        command.add_flag("--undirected", undirected_, "Each edge of an edge list runs both ways"),
        command
            .add_option("--nodes", nodes_, "A CSV file with the positions of an edge list's nodes")
            ->type_name("FILE"),
        command
            .add_option("--node-names", node_names_,
                        "Write each node's number and name in the file, as CSV")
            ->type_name("FILE")}) {
    option->group(kGroup);
  }
}

bool GraphUpload::Claims(const std::string& file) const {
  return edge_list_ || roads::IsGraphFile(file);
}

absl::StatusOr<Upload> GraphUpload::Read(const std::string& file,
                                         const roads::Progress& progress) const {
  roads::ReadOptions options;
  if (command_.count("--profile") > 0) options.profile = static_cast<roads::Profile>(profile_);
  options.undirected = undirected_;
  options.nodes = nodes_;
  options.progress = progress;
  ASSIGN_OR_RETURN(const roads::Network network, roads::ReadGraphFile(file, options));
  if (!node_names_.empty()) RETURN_IF_ERROR(WriteTextFile(node_names_, NodeNamesAsCsv(network)));
  Upload upload;
  upload.summary = roads::Summarize(network);
  upload.warnings = network.warnings;
  *upload.request.mutable_graph() = ToMessage(network);
  return upload;
}

}  // namespace pathfinder::cli
