// pathfinder upload

#include <iostream>
#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "client/cli/arguments/flags.h"
#include "client/cli/arguments/parse.h"
#include "client/cli/commands/commands.h"
#include "client/cli/core/output.h"
#include "client/cli/maps/convert.h"
#include "client/formats/grids/grid_file.h"
#include "client/formats/grids/summary.h"
#include "client/formats/roads/graph_file.h"

namespace pathfinder::cli {
namespace {

constexpr char kGridFlags[] = "Grid files";
constexpr char kGraphFlags[] = "Graph files";

std::string NodeNamesAsCsv(const roads::Network& network) {
  std::string csv = "node,name\n";
  for (uint32_t node = 0; node < network.node_count; ++node) {
    const std::string name =
        network.node_names.empty() ? absl::StrCat(node) : network.node_names[node];
    absl::StrAppend(&csv, node, ",\"", absl::StrReplaceAll(name, {{"\"", "\"\""}}), "\"\n");
  }
  return csv;
}

class UploadCommand {
 public:
  explicit UploadCommand(CLI::App& command) : command_(command), movement_(command) {
    command
        .add_option(
            "FILE", file_,
            "Moving AI, Tiled, LDtk, ROS, PNG, PGM, CSV, JSON, a drawing, DIMACS or OpenStreetMap")
        ->required()
        ->type_name("");
    command.add_option("--id", map_id_, "The map's ID; derived from its content if left out");
    AddTtlFlag(command, ttl_);
    AddExpectedVersionFlag(command, expected_version_);
    AddRequestIdFlag(command, request_id_);
    for (CLI::Option* option :
         {AddRepeated(command, "--wall-layer", grid_.wall_layers,
                      "A Tiled or LDtk layer that marks walls"),
          AddRepeated(command, "--wall-property", grid_.wall_properties,
                      "A Tiled property that marks walls"),
          command.add_option("--cost-property", grid_.cost_property,
                             "The Tiled property that holds a cost"),
          command.add_option("--level", grid_.level, "An LDtk level's name or index"),
          AddRepeated(command, "--wall-value", grid_.wall_values,
                      "A value that is a wall in LDtk, CSV or JSON")
              ->delimiter(','),
          command.add_option("--threshold", grid_.threshold,
                             "In a plain image, greys below this are walls")}) {
      option->group(kGridFlags);
    }
    for (CLI::Option* option :
         {AddChoice(command, "--profile", profile_,
                    {{"car", static_cast<int>(roads::Profile::kCar)},
                     {"foot", static_cast<int>(roads::Profile::kFoot)}},
                    "Who travels an OpenStreetMap file; car by default"),
          command.add_flag("--edge-list", edge_list_,
                           "Rows of numbers with no header are edges, not a grid"),
          command.add_flag("--undirected", undirected_, "Each edge of an edge list runs both ways"),
          command
              .add_option("--node-names", node_names_,
                          "Write each node's number and name in the file, as CSV")
              ->type_name("FILE")}) {
      option->group(kGraphFlags);
    }
  }

  Result Run(const Session& session) const {
    v1::UploadMapRequest request;
    request.set_map_id(map_id_);
    request.set_request_id(request_id_);
    if (expected_version_) request.set_expected_version(*expected_version_);
    if (!ttl_.empty()) {
      ASSIGN_OR_RETURN(*request.mutable_ttl(), ParseTtl(ttl_));
    }
    const bool is_graph = edge_list_ || roads::IsGraphFile(file_);
    ASSIGN_OR_RETURN(const std::string summary, is_graph ? ReadGraph(request) : ReadGrid(request));
    ASSIGN_OR_RETURN(const auto response, session.client.UploadMap(request));
    (session.json ? std::cerr : std::cout) << summary;
    Print(session, response, "uploaded " + Describe(response.map()));
    return Exit::kYes;
  }

 private:
  // Each sets the request's map, and returns what it understood of the file.
  absl::StatusOr<std::string> ReadGrid(v1::UploadMapRequest& request) const {
    ASSIGN_OR_RETURN(const v1::Movement movement, movement_.Movement());
    ASSIGN_OR_RETURN(formats::GridFile file, formats::ReadGridFile(file_, grid_));
    RETURN_IF_ERROR(RefuseFlags(kGraphFlags, "a grid"));
    Override(movement, file.map.movement);
    for (const std::string& warning : file.warnings) PrintWarning(warning);
    const bool is_table =
        absl::EndsWithIgnoreCase(file_, "sv") || absl::EndsWithIgnoreCase(file_, ".json");
    if (is_table && file.map.width == 3 && file.map.height > 3) {
      PrintWarning("read as a grid 3 cells wide; if its rows are from,to,cost, add --edge-list");
    }
    std::string summary = formats::Summarize(file);
    *request.mutable_grid() = ToMessage(std::move(file.map));
    return summary;
  }

  absl::StatusOr<std::string> ReadGraph(v1::UploadMapRequest& request) const {
    RETURN_IF_ERROR(RefuseFlags(kGridFlags, "a graph"));
    RETURN_IF_ERROR(RefuseFlags(MovementFlags::kGroup, "a graph"));
    ProgressBar bar("reading");
    roads::ReadOptions options;
    if (command_.count("--profile") > 0) options.profile = static_cast<roads::Profile>(profile_);
    options.undirected = undirected_;
    options.progress = [&](double share) { bar.Show(share); };
    ASSIGN_OR_RETURN(const roads::Network network, roads::ReadGraphFile(file_, options));
    if (!node_names_.empty()) RETURN_IF_ERROR(WriteTextFile(node_names_, NodeNamesAsCsv(network)));
    *request.mutable_graph() = ToMessage(network);
    return roads::Summarize(network);
  }

  absl::Status RefuseFlags(const std::string& group, absl::string_view kind) const {
    for (const CLI::Option* option : command_.get_options()) {
      if (option->get_group() == group && option->count() > 0) {
        return Invalid(option->get_name(), " does not apply to ", file_, ", which is read as ",
                       kind);
      }
    }
    return absl::OkStatus();
  }

  const CLI::App& command_;
  MovementFlags movement_;
  std::string file_;
  std::string map_id_;
  std::string ttl_;
  std::string request_id_;
  std::optional<uint64_t> expected_version_;
  formats::ReadOptions grid_;
  int profile_ = 0;
  bool edge_list_ = false;
  bool undirected_ = false;
  std::string node_names_;
};

}  // namespace

Action DefineUpload(CLI::App& command) { return ActionOf<UploadCommand>(command); }

}  // namespace pathfinder::cli
