#include "client/formats/grids/grid_file.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <initializer_list>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "client/formats/grids/image.h"
#include "client/formats/grids/ldtk.h"
#include "client/formats/grids/moving_ai.h"
#include "client/formats/grids/plain/plain_grids.h"
#include "client/formats/grids/ros.h"
#include "client/formats/grids/saved_grid.h"
#include "client/formats/json.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"
#include "client/formats/tiled/tiled.h"
#include "client/formats/tiled/tmx.h"

namespace pathfinder::formats {
namespace {

using Grids = std::vector<GridFile>;
using Words = std::initializer_list<absl::string_view>;

bool IsAmong(absl::string_view word, Words words) {
  return std::ranges::find(words, word) != words.end();
}

absl::StatusOr<Grids> AsGrids(absl::StatusOr<Grids> grids) { return grids; }

absl::StatusOr<Grids> AsGrids(absl::StatusOr<GridFile> file) {
  if (!file.ok()) return file.status();
  Grids grids;
  grids.push_back(*std::move(file));
  return grids;
}

// Refuses a flag that the format would silently ignore.
absl::Status CheckFlags(absl::string_view format, const ReadOptions& options, Words flags) {
  const std::pair<absl::string_view, bool> given[] = {
      {"--wall-layer", !options.wall_layers.empty()},
      {"--wall-property", !options.wall_properties.empty()},
      {"--cost-property", options.cost_property.has_value()},
      {"--tiled-project", options.tiled_project.has_value()},
      {"--empty-cells", options.empty_cells.has_value()},
      {"--bridges", options.bridges.has_value()},
      {"--level", options.level.has_value()},
      {"--wall-value", !options.wall_values.empty()},
      {"--threshold", options.threshold.has_value()},
      {"--layout", options.layout.has_value()},
      {"--warp-properties", options.warp_properties.has_value()},
      {"--warp-units", options.warp_units.has_value()},
      {"--no-warps", options.no_warps},
      {"--no-join", options.no_join}};
  for (const auto& [flag, is_given] : given) {
    if (is_given && !IsAmong(flag, flags)) {
      return Invalid(flag, " does not apply to this format (", format, ")");
    }
  }
  return absl::OkStatus();
}

void WarnIfAllWall(Words flags, GridFile& file) {
  const TerrainCosts costs = CostsOf(file.map.movement);
  if (std::ranges::any_of(file.map.cells, [&](uint8_t cell) { return costs[cell].has_value(); })) {
    return;
  }
  std::string& warning = file.warnings.emplace_back("every cell is a wall");
  if (IsAmong("--wall-value", flags)) warning += "; name the values that block with --wall-value";
  if (IsAmong("--threshold", flags)) warning += "; greys below --threshold are walls, so lower it";
  if (!file.contents.empty()) warning += ". " + file.contents;
}

// `read` gives one grid or several, and `flags` are the options that apply.
template <typename Reader>
absl::StatusOr<Grids> ReadAs(absl::string_view format, const ReadOptions& options, Words flags,
                             Reader read) {
  RETURN_IF_ERROR(CheckFlags(format, options, flags));
  ASSIGN_OR_RETURN(Grids grids, AsGrids(read()));
  for (GridFile& file : grids) {
    file.format = std::string(format);
    if (options.layout) file.map.layout = *options.layout;
    WarnIfAllWall(flags, file);
  }
  return grids;
}

absl::StatusOr<Grids> ReadDocument(const Json& document, const std::filesystem::path& path,
                                   const ReadOptions& options) {
  if (IsSavedGrid(document)) {
    return ReadAs("saved grid", options, {}, [&] { return ReadSavedGrid(document); });
  }
  if (IsLdtk(document)) {
    return ReadAs("LDtk level", options, {"--level", "--wall-layer", "--wall-value", "--no-join"},
                  [&] { return ReadLdtk(document, path, options); });
  }
  if (tiled::IsMap(document)) {
    return ReadAs("Tiled map", options,
                  {"--wall-layer", "--wall-property", "--wall-value", "--cost-property",
                   "--tiled-project", "--empty-cells", "--bridges", "--warp-properties",
                   "--warp-units", "--no-warps", "--no-join"},
                  [&] { return tiled::ReadGrid(document, path, options); });
  }
  return Invalid("not a Tiled map, an LDtk project, a downloaded grid or a bare array of rows");
}

// A table's cells have separators between them, and a drawing's have none.
bool LastLineHasSeparators(absl::string_view text) {
  text = absl::StripTrailingAsciiWhitespace(text);
  const absl::string_view line = text.substr(text.find_last_of("\r\n") + 1);
  return absl::StripLeadingAsciiWhitespace(line).find_first_of(",;|\t ") != absl::string_view::npos;
}

absl::StatusOr<Grids> ReadTextGrid(const std::string& text, const std::filesystem::path& path,
                                   const ReadOptions& options) {
  const std::string extension = ExtensionOf(path);
  const absl::string_view start = absl::StripLeadingAsciiWhitespace(text);
  if (start.empty()) return Invalid("the file is empty");
  if (IsAmong(extension, {".yaml", ".yml"})) {
    return ReadAs("ROS map", options, {}, [&] { return ReadRosMap(text, path); });
  }
  if (extension == ".scen") return Invalid("a scenario, not a map; replay it with 'scenario'");
  const bool named_table = IsAmong(extension, {".csv", ".tsv"});
  // In a file named as JSON, comments may come first.
  const size_t opening = extension == ".json" ? start.find_first_of("[{") : 0;
  if (opening < start.size() && start[opening] == '[' && !named_table) {
    return ReadAs("JSON rows", options, {"--wall-value", "--layout"},
                  [&] { return ReadJsonRows(text, options); });
  }
  if (start[0] == '<' || start[0] == '{' ||
      IsAmong(extension, {".json", ".tmj", ".tmx", ".ldtk"})) {
    ASSIGN_OR_RETURN(const Json document, tiled::ParseXmlOrJson(text));
    return ReadDocument(document, path, options);
  }
  if (!named_table && IsMovingAiMap(text)) {
    return ReadAs("Moving AI map", options, {"--layout"}, [&] { return ReadMovingAiMap(text); });
  }
  if (named_table || LastLineHasSeparators(text)) {
    return ReadAs("table", options, {"--wall-value", "--layout"},
                  [&] { return ReadSpreadsheet(text, options); });
  }
  return ReadAs("drawing", options, {"--layout"}, [&] { return ReadDrawing(text); });
}

absl::StatusOr<Grids> ReadAnyGrid(const std::filesystem::path& path, const ReadOptions& options) {
  ASSIGN_OR_RETURN(std::string bytes, ReadFile(path));
  if (!IsImage(bytes) && !IsAmong(ExtensionOf(path), {".png", ".pgm", ".ppm"})) {
    ASSIGN_OR_RETURN(const std::string text, AsText(std::move(bytes)));
    return ReadTextGrid(text, path, options);
  }
  ASSIGN_OR_RETURN(Grids grids, ReadAs("image", options, {"--threshold", "--layout"},
                                       [&] { return ReadImageGrid(bytes, options); }));
  const std::filesystem::path yaml = path.stem().concat(".yaml");
  if (ResolveReference(path, yaml.string()).ok()) {
    grids[0].warnings.push_back(
        absl::StrCat("read as a plain image; for a ROS map's scale and unknown space, upload ",
                     Quote(yaml.string())));
  }
  return grids;
}

}  // namespace

absl::StatusOr<std::vector<GridFile>> ReadGrids(const std::filesystem::path& path,
                                                const ReadOptions& options) {
  ASSIGN_OR_RETURN(Grids grids, At(path.string(), ReadAnyGrid(path, options)));
  for (GridFile& file : grids) {
    const std::string name = file.sources.empty() ? path.stem().string() : file.sources[0].name;
    file.sources = {{path, name, file.map.width, file.map.height}};
  }
  return grids;
}

absl::StatusOr<GridFile> ReadGridFile(const std::filesystem::path& path,
                                      const ReadOptions& options) {
  ASSIGN_OR_RETURN(Grids grids, ReadGrids(path, options));
  return std::move(grids[0]);
}

absl::Status WriteGridFile(const GridMap& map, const std::filesystem::path& path) {
  if (ExtensionOf(path) != ".json") {
    return Invalid(path.string(), ": a grid is saved as JSON, so the name must end in .json");
  }
  // Renamed into place, so that a full disk leaves an earlier download whole.
  const std::filesystem::path partial = std::filesystem::path(path).concat(".partial");
  std::ofstream out(partial, std::ios::binary);
  out << SaveGrid(map);
  out.close();
  if (out && std::rename(partial.c_str(), path.c_str()) == 0) return absl::OkStatus();
  const absl::Status failure = Invalid(path.string(), ": ", std::strerror(errno));
  std::remove(partial.c_str());
  return failure;
}

}  // namespace pathfinder::formats
