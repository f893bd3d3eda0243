#include "client/cli/maps/grid_upload.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "client/cli/arguments/flags.h"
#include "client/cli/maps/convert.h"
#include "client/formats/grids/summary.h"
#include "client/formats/grids/worlds/world.h"

namespace pathfinder::cli {

GridUpload::GridUpload(CLI::App& command) : command_(command) {
  const Choices readings = {{"open", static_cast<int>(formats::Reading::kAsOpen)},
                            {"wall", static_cast<int>(formats::Reading::kAsWall)}};
  for (CLI::Option* option :
       {AddRepeated(command, "--wall-layer", grid_.wall_layers,
                    "A Tiled or LDtk layer that marks walls"),
        AddRepeated(command, "--wall-property", grid_.wall_properties,
                    "A Tiled property that marks walls"),
        command.add_option("--cost-property", grid_.cost_property,
                           "The Tiled property that holds a cost"),
        command
            .add_option("--tiled-project", grid_.tiled_project,
                        "The Tiled project or object types, if they are not near the map")
            ->type_name("FILE"),
        AddChoice(command, "--empty-cells", empty_cells_, readings,
                  "A Tiled map's cells with no tile on any layer; open by default"),
        AddChoice(command, "--bridges", bridges_, readings,
                  "Walls under a tile whose wall property is false; wall by default"),
        command.add_option("--level", grid_.level,
                           "Read only this LDtk level, by name, WORLD/NAME or index"),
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
    option->group(kGroup);
  }
  for (CLI::Option* option :
       {AddRepeated(command, "--links", link_tables_,
                    "A CSV file with the columns from_x, from_y, from_level, to_x, to_y, to_level")
            ->type_name("FILE"),
        command.add_option("--link-cost", link_cost_,
                           "Of a warp, and of a row with no cost; a straight step's by default"),
        command
            .add_option("--warp-properties", warp_properties_,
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
    option->group(kLinkGroup);
  }
}

absl::StatusOr<formats::ReadOptions> GridUpload::Options() const {
  formats::ReadOptions options = grid_;
  if (command_.count("--layout") > 0) options.layout = static_cast<formats::Layout>(layout_);
  if (command_.count("--warp-units") > 0) {
    options.warp_units = static_cast<formats::WarpUnits>(warp_units_);
  }
  if (command_.count("--empty-cells") > 0) {
    options.empty_cells = static_cast<formats::Reading>(empty_cells_);
  }
  if (command_.count("--bridges") > 0) options.bridges = static_cast<formats::Reading>(bridges_);
  if (warp_properties_) {
    const std::vector<std::string> names =
        absl::StrSplit(*warp_properties_, ',', absl::SkipWhitespace());
    if (names.size() != 3) return Invalid("--warp-properties takes three names, as MAP,X,Y");
    const auto name = [&](int i) { return std::string(absl::StripAsciiWhitespace(names[i])); };
    options.warp_properties = {name(0), name(1), name(2)};
  }
  return options;
}

absl::StatusOr<Upload> GridUpload::Read(const std::vector<std::string>& files,
                                        const v1::Movement& movement) const {
  ASSIGN_OR_RETURN(const formats::ReadOptions options, Options());
  formats::LinkOptions links = {{link_tables_.begin(), link_tables_.end()}, link_cost_, {}};
  if (movement.has_straight_cost()) links.straight_cost = movement.straight_cost();
  ASSIGN_OR_RETURN(formats::GridFile file,
                   formats::ReadWorld({files.begin(), files.end()}, options, links));
  Override(movement, file.map.movement);
  Upload upload;
  upload.summary = formats::Summarize(file);
  upload.warnings = file.warnings;
  const bool is_table = files.size() == 1 && (absl::EndsWithIgnoreCase(files[0], "sv") ||
                                              absl::EndsWithIgnoreCase(files[0], ".json"));
  if (is_table && file.map.width == 3 && file.map.height > 3) {
    upload.warnings.emplace_back(
        "read as a grid 3 cells wide; if its rows are from,to,cost, add --edge-list");
  }
  if (file.sources.size() > 1 || file.sources[0].file != files[0]) upload.levels = file.sources;
  *upload.request.mutable_grid() = ToMessage(std::move(file.map));
  return upload;
}

}  // namespace pathfinder::cli
