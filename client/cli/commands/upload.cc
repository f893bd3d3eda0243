// pathfinder upload

#include <iostream>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "client/cli/arguments/flags.h"
#include "client/cli/arguments/parse.h"
#include "client/cli/commands/commands.h"
#include "client/cli/core/output.h"
#include "client/cli/maps/convert.h"
#include "client/formats/grids/summary.h"
#include "client/formats/grids/worlds/world.h"
#include "client/formats/json.h"
#include "client/formats/roads/graph_file.h"

namespace pathfinder::cli {
namespace {

constexpr char kGridFlags[] = "Grid files";
constexpr char kLinkFlags[] = "Links, on grids";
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

// What was understood of the files.
struct Understood {
  std::string summary;
  std::vector<formats::LevelSource> levels = {};  // Empty if the map is simply the file named.
};

std::string UploadAsJson(const v1::UploadMapResponse& response,
                         const std::vector<formats::LevelSource>& levels) {
  if (levels.empty()) return ToJson(response);
  formats::Json json = formats::Json::parse(ToJson(response));
  for (size_t level = 0; level < levels.size(); ++level) {
    const auto& [file, name, width, height] = levels[level];
    json["levels"].push_back({{"level", level},
                              {"file", file.string()},
                              {"name", name},
                              {"width", width},
                              {"height", height}});
  }
  return json.dump(-1, ' ', false, formats::Json::error_handler_t::replace) + '\n';
}

class UploadCommand {
 public:
  explicit UploadCommand(CLI::App& command) : command_(command), movement_(command) {
    command
        .add_option(
            "FILE", files_,
            "Moving AI, Tiled, LDtk, ROS, PNG, PGM, CSV, JSON, a drawing, DIMACS or OpenStreetMap. "
            "Several grids, a folder of Tiled maps or a .world file become levels")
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
          command.add_option("--level", grid_.level, "Read only this LDtk level, by name or index"),
          AddRepeated(command, "--wall-value", grid_.wall_values,
                      "A value that is a wall in LDtk, CSV or JSON")
              ->delimiter(','),
          command.add_option("--threshold", grid_.threshold,
                             "In a plain image, greys below this are walls"),
          AddChoice(command, "--layout", layout_,
                    {{"square", v1::LAYOUT_SQUARE},
                     {"hex-odd-rows", v1::LAYOUT_HEX_ODD_ROWS},
                     {"hex-even-rows", v1::LAYOUT_HEX_EVEN_ROWS},
                     {"hex-odd-columns", v1::LAYOUT_HEX_ODD_COLUMNS},
                     {"hex-even-columns", v1::LAYOUT_HEX_EVEN_COLUMNS}},
                    "The cells of a drawing, table or image, by which lines are shifted")}) {
      option->group(kGridFlags);
    }
    for (CLI::Option* option :
         {AddRepeated(
              command, "--links", link_tables_,
              "A CSV file with the columns from_x, from_y, from_level, to_x, to_y, to_level")
              ->type_name("FILE"),
          command.add_option("--link-cost", link_cost_,
                             "Of a warp, and of a row with no cost; a straight step's by default"),
          command
              .add_option(
                  "--warp-properties", warp_properties_,
                  "Those that make a Tiled object a warp; dest_map,dest_x,dest_y by default")
              ->type_name("MAP,X,Y"),
          AddChoice(command, "--warp-units", warp_units_,
                    {{"tiles", static_cast<int>(formats::WarpUnits::kTiles)},
                     {"pixels", static_cast<int>(formats::WarpUnits::kPixels)}},
                    "Of a warp's target; by default, whichever fits the maps"),
          command.add_flag("--no-warps", grid_.no_warps, "Make no links from Tiled objects")
              ->excludes("--warp-properties", "--warp-units"),
          command.add_flag("--no-join", grid_.no_join,
                           "Make no links where the levels of a Tiled or LDtk world touch")}) {
      option->group(kLinkFlags);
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
    const bool is_graph = edge_list_ || roads::IsGraphFile(files_[0]);
    ASSIGN_OR_RETURN(const Understood read, is_graph ? ReadGraph(request) : ReadGrid(request));
    ASSIGN_OR_RETURN(const auto response, session.client.UploadMap(request));
    (session.json ? std::cerr : std::cout) << read.summary;
    std::cout << (session.json ? UploadAsJson(response, read.levels)
                               : "uploaded " + Describe(response.map()) + '\n');
    return Exit::kYes;
  }

 private:
  absl::StatusOr<formats::ReadOptions> GridOptions() const {
    formats::ReadOptions options = grid_;
    if (command_.count("--layout") > 0) options.layout = static_cast<formats::Layout>(layout_);
    if (command_.count("--warp-units") > 0) {
      options.warp_units = static_cast<formats::WarpUnits>(warp_units_);
    }
    if (warp_properties_) {
      const std::vector<std::string> names =
          absl::StrSplit(*warp_properties_, ',', absl::SkipWhitespace());
      if (names.size() != 3) return Invalid("--warp-properties takes three names, as MAP,X,Y");
      const auto name = [&](int i) { return std::string(absl::StripAsciiWhitespace(names[i])); };
      options.warp_properties = {name(0), name(1), name(2)};
    }
    return options;
  }

  // Each sets the request's map.
  absl::StatusOr<Understood> ReadGrid(v1::UploadMapRequest& request) const {
    ASSIGN_OR_RETURN(const v1::Movement movement, movement_.Movement());
    ASSIGN_OR_RETURN(const formats::ReadOptions options, GridOptions());
    formats::LinkOptions links = {{link_tables_.begin(), link_tables_.end()}, link_cost_, {}};
    if (movement.has_straight_cost()) links.straight_cost = movement.straight_cost();
    ASSIGN_OR_RETURN(formats::GridFile file,
                     formats::ReadWorld({files_.begin(), files_.end()}, options, links));
    RETURN_IF_ERROR(RefuseFlags(kGraphFlags, "a grid"));
    Override(movement, file.map.movement);
    for (const std::string& warning : file.warnings) PrintWarning(warning);
    const bool is_table = files_.size() == 1 && (absl::EndsWithIgnoreCase(files_[0], "sv") ||
                                                 absl::EndsWithIgnoreCase(files_[0], ".json"));
    if (is_table && file.map.width == 3 && file.map.height > 3) {
      PrintWarning("read as a grid 3 cells wide; if its rows are from,to,cost, add --edge-list");
    }
    Understood read = {formats::Summarize(file)};
    if (file.sources.size() > 1 || file.sources[0].file != files_[0]) read.levels = file.sources;
    *request.mutable_grid() = ToMessage(std::move(file.map));
    return read;
  }

  absl::StatusOr<Understood> ReadGraph(v1::UploadMapRequest& request) const {
    if (files_.size() > 1) {
      return Invalid(files_[0], " is read as a graph, and only grids can be levels of one map");
    }
    RETURN_IF_ERROR(RefuseFlags(kLinkFlags, "a graph"));
    RETURN_IF_ERROR(RefuseFlags(kGridFlags, "a graph"));
    RETURN_IF_ERROR(RefuseFlags(MovementFlags::kGroup, "a graph"));
    ProgressBar bar("reading");
    roads::ReadOptions options;
    if (command_.count("--profile") > 0) options.profile = static_cast<roads::Profile>(profile_);
    options.undirected = undirected_;
    options.progress = [&](double share) { bar.Show(share); };
    ASSIGN_OR_RETURN(const roads::Network network, roads::ReadGraphFile(files_[0], options));
    if (!node_names_.empty()) RETURN_IF_ERROR(WriteTextFile(node_names_, NodeNamesAsCsv(network)));
    *request.mutable_graph() = ToMessage(network);
    return Understood{roads::Summarize(network)};
  }

  absl::Status RefuseFlags(const std::string& group, absl::string_view kind) const {
    for (const CLI::Option* option : command_.get_options()) {
      if (option->get_group() == group && option->count() > 0) {
        return Invalid(option->get_name(), " does not apply to ", files_[0], ", which is read as ",
                       kind);
      }
    }
    return absl::OkStatus();
  }

  const CLI::App& command_;
  MovementFlags movement_;
  std::vector<std::string> files_;
  std::string map_id_;
  std::string ttl_;
  std::string request_id_;
  std::optional<uint64_t> expected_version_;
  formats::ReadOptions grid_;
  int layout_ = 0;
  std::vector<std::string> link_tables_;
  std::optional<double> link_cost_;
  std::optional<std::string> warp_properties_;
  int warp_units_ = 0;
  int profile_ = 0;
  bool edge_list_ = false;
  bool undirected_ = false;
  std::string node_names_;
};

}  // namespace

Action DefineUpload(CLI::App& command) { return ActionOf<UploadCommand>(command); }

}  // namespace pathfinder::cli
