#include "client/formats/grids/ldtk.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "client/formats/cells.h"
#include "client/formats/layer_names.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::formats {
namespace {

using Nodes = std::vector<const Json*>;

const std::string& LayerName(const Json* layer) { return TextOf(*layer, "__identifier"); }

std::string ListNames(const Nodes& nodes, const char* key) {
  return absl::StrJoin(nodes, ", ", [&](std::string* out, const Json* node) {
    out->append(Quote(TextOf(*node, key)));
  });
}

struct LdtkLevel {
  const Json* node;
  const Json* world;      // Null for a level's own file.
  std::string name = {};  // As messages and links call it.
};

const std::string& NameOf(const LdtkLevel& level) { return TextOf(*level.node, "identifier"); }

// "World/Level".
std::string FullNameOf(const LdtkLevel& level) {
  return absl::StrCat(level.world == nullptr ? "" : TextOf(*level.world, "identifier"), "/",
                      NameOf(level));
}

std::vector<LdtkLevel> LevelsOf(const Json& document) {
  if (document.contains("layerInstances")) return {{&document, nullptr}};
  std::vector<LdtkLevel> levels;
  for (const Json& level : Member(document, "levels")) levels.push_back({&level, &document});
  for (const Json& world : Member(document, "worlds")) {
    for (const Json& level : Member(world, "levels")) levels.push_back({&level, &world});
  }
  return levels;
}

// Names with its world each level whose name another has too.
void NameLevels(std::vector<LdtkLevel>& levels) {
  std::map<std::string, int> uses;
  for (const LdtkLevel& level : levels) ++uses[absl::AsciiStrToLower(NameOf(level))];
  for (LdtkLevel& level : levels) {
    const bool is_shared = !NameOf(level).empty() && uses[absl::AsciiStrToLower(NameOf(level))] > 1;
    level.name = is_shared ? FullNameOf(level) : NameOf(level);
  }
}

absl::StatusOr<LdtkLevel> ChooseLevel(const std::vector<LdtkLevel>& levels,
                                      const std::string& choice) {
  std::vector<std::string> names;
  std::vector<std::string> matches;
  int index = ParseInt(choice).value_or(-1);
  for (int i = 0; i < std::ssize(levels); ++i) {
    names.push_back(Quote(levels[i].name));
    if (absl::EqualsIgnoreCase(NameOf(levels[i]), choice) ||
        absl::EqualsIgnoreCase(FullNameOf(levels[i]), choice)) {
      matches.push_back(absl::StrCat(names.back(), " (", index = i, ")"));
    }
  }
  if (matches.size() > 1) {
    return Invalid(Quote(choice),
                   " names several levels; give --level the world too, or the index: ",
                   absl::StrJoin(matches, ", "));
  }
  if (index >= 0 && index < std::ssize(levels)) return levels[index];
  return Invalid("no level ", Quote(choice), "; the levels, from 0, are ",
                 absl::StrJoin(names, ", "));
}

// A linear layout gives its levels no place: each is at -1,-1.
std::optional<WorldPosition> PositionOf(const LdtkLevel& level, const std::filesystem::path& path) {
  const Point offset = {NumberOf(*level.node, "worldX").value_or(-1),
                        NumberOf(*level.node, "worldY").value_or(-1)};
  if ((offset.x == -1 && offset.y == -1) ||
      (level.world != nullptr && absl::StartsWith(TextOf(*level.world, "worldLayout"), "Linear"))) {
    return std::nullopt;
  }
  const std::string world =
      level.world == nullptr ? path.parent_path().string()
                             : absl::StrCat(path.string(), "/", TextOf(*level.world, "identifier"));
  return WorldPosition{absl::StrCat(world, "/", IntOf(*level.node, "worldDepth").value_or(0)),
                       offset};
}

Nodes LayersOf(const Json& level) {
  Nodes layers;
  for (const Json& layer : Member(level, "layerInstances")) layers.push_back(&layer);
  return layers;
}

absl::StatusOr<Nodes> ChooseIntGrids(const Json& level, const ReadOptions& options) {
  const Nodes all = LayersOf(level);
  Nodes grids = all;
  std::erase_if(grids, [](const Json* layer) { return TextOf(*layer, "__type") != "IntGrid"; });
  if (grids.empty())
    return Invalid("has no IntGrid layer", all.empty() ? "" : ", only ",
                   ListNames(all, "__identifier"), all.empty() ? "" : ", of the types ",
                   ListNames(all, "__type"));
  const std::string known = "the IntGrid layers are " + ListNames(grids, "__identifier");
  Nodes chosen;
  for (const std::string& name : options.wall_layers) {
    const auto found = std::ranges::find_if(
        grids, [&](const Json* grid) { return absl::EqualsIgnoreCase(LayerName(grid), name); });
    if (found == grids.end()) return Invalid("no layer ", Quote(name), "; ", known);
    chosen.push_back(*found);
  }
  if (!chosen.empty()) return chosen;
  if (grids.size() == 1 &&
      (HintOfName(LayerName(grids[0])) != LayerHint::kNoWalls || !options.wall_values.empty()))
    return grids;
  std::erase_if(grids, [](const Json* grid) {
    const LayerHint hint = HintOfName(LayerName(grid));
    return !IsCollision(hint) && hint != LayerHint::kWalls;
  });
  if (grids.empty())
    return Invalid("no name says that its layer marks walls; choose the walls with --wall-layer: ",
                   known);
  return grids;
}

absl::StatusOr<GridMap> ReadIntGrid(const Json& layer, const std::vector<int>& wall_values) {
  ASSIGN_OR_RETURN(const int width, IntOf(layer, "__cWid"));
  ASSIGN_OR_RETURN(const int height, IntOf(layer, "__cHei"));
  RETURN_IF_ERROR(CheckGridSize(width, height));
  const Json& values = Member(layer, "intGridCsv");
  if (!values.is_array()) return Invalid("'intGridCsv' is missing; save with LDtk 0.8 or later");
  if (values.size() != static_cast<size_t>(width) * height) {
    return Invalid("holds ", Count(values.size(), "value"), ", not ", width, " x ", height);
  }
  ASSIGN_OR_RETURN(GridMap map, BlankGrid(width, height));
  for (size_t i = 0; i < values.size(); ++i) {
    const std::optional<int> value = AsInt(AsNumber(values[i]).value_or(0.5));
    const absl::StatusOr<uint8_t> terrain = value ? TerrainOfNumber(*value, wall_values)
                                                  : Invalid(Describe(values[i]), " is not a value");
    if (!terrain.ok())
      return At(absl::StrCat("cell ", i % width, ",", i / width), terrain.status());
    map.cells[i] = static_cast<char>(*terrain);
  }
  ASSIGN_OR_RETURN(map.frame.cell_size, NumberOf(layer, "__gridSize"));
  ASSIGN_OR_RETURN(map.frame.origin_x, NumberOf(layer, "__pxTotalOffsetX", 0));
  ASSIGN_OR_RETURN(map.frame.origin_y, NumberOf(layer, "__pxTotalOffsetY", 0));
  return map;
}

// A wall in any layer is a wall; otherwise the first layer with a value gives the terrain.
absl::StatusOr<GridMap> MergeIntGrids(const Nodes& layers, const std::vector<int>& wall_values) {
  GridMap merged;
  for (const Json* layer : layers) {
    ASSIGN_OR_RETURN(GridMap map,
                     At("layer " + Quote(LayerName(layer)), ReadIntGrid(*layer, wall_values)));
    if (merged.cells.empty()) {
      merged = std::move(map);
      continue;
    }
    if (map.width != merged.width || map.height != merged.height || map.frame != merged.frame) {
      return Invalid("the layers ", ListNames(layers, "__identifier"),
                     " have different grids; choose one with --wall-layer");
    }
    std::ranges::transform(
        merged.cells, map.cells, merged.cells.begin(),
        [](char upper, char lower) { return upper == kOpen || lower == kWall ? lower : upper; });
  }
  return merged;
}

void NameValues(const Json& project, const Json* layer, GridFile& file) {
  for (const Json& definition : Member(Member(project, "defs"), "layers")) {
    if (TextOf(definition, "identifier") != LayerName(layer)) continue;
    for (const Json& entry : Member(definition, "intGridValues")) {
      const int value = IntOf(entry, "value").value_or(0);
      const std::string& name = TextOf(entry, "identifier");
      if (value > kWall && value < kTerrainCount && !name.empty()) {
        file.terrain_names.emplace(value, Quote(name));
      }
    }
  }
}

absl::StatusOr<GridFile> ReadLevel(const Json& project, const Json& level,
                                   const ReadOptions& options) {
  ASSIGN_OR_RETURN(const Nodes layers, ChooseIntGrids(level, options));
  GridFile file;
  ASSIGN_OR_RETURN(file.map, MergeIntGrids(layers, options.wall_values));
  std::array<bool, kTerrainCount> present = {};
  for (const char terrain : file.map.cells) present[static_cast<uint8_t>(terrain)] = true;
  const std::optional<double> cost =
      options.wall_values.empty() ? std::nullopt : std::optional(1.0);
  for (int terrain = kWall + 1; terrain < kTerrainCount; ++terrain) {
    if (present[terrain])
      file.map.movement.terrain.push_back({static_cast<uint8_t>(terrain), cost});
  }
  if (!cost && !file.map.movement.terrain.empty()) {
    file.warnings.emplace_back(
        "every IntGrid value is blocked; name the walls with --wall-value to open the rest");
  }
  file.contents = "The layers are " + ListNames(LayersOf(level), "__identifier");
  if (!present[kWall] && (cost || file.map.movement.terrain.empty())) {
    file.warnings.push_back("nothing marks a wall; use --wall-layer or --wall-value. " +
                            file.contents);
  }
  for (const Json* layer : layers) NameValues(project, layer, file);
  file.notes.push_back("walls from " + ListNames(layers, "__identifier"));
  file.editor.pixels.frame = file.map.frame;
  return file;
}

absl::StatusOr<GridFile> ReadSeparateLevel(const Json& project,
                                           const std::filesystem::path& project_path,
                                           const std::string& name, const ReadOptions& options) {
  ASSIGN_OR_RETURN(const std::filesystem::path path, ResolveReference(project_path, name));
  ASSIGN_OR_RETURN(const std::string text, At(Quote(name), ReadText(path)));
  ASSIGN_OR_RETURN(const Json level, At(Quote(name), ParseJson(text)));
  return ReadLevel(project, level, options);
}

}  // namespace

bool IsLdtk(const Json& document) {
  return document.contains("layerInstances") ||
         (document.contains("defs") && document.contains("levels"));
}

absl::StatusOr<std::vector<GridFile>> ReadLdtk(const Json& document,
                                               const std::filesystem::path& path,
                                               const ReadOptions& options) {
  std::vector<LdtkLevel> levels = LevelsOf(document);
  if (levels.empty()) return Invalid("the project has no levels");
  NameLevels(levels);
  if (options.level) {
    ASSIGN_OR_RETURN(const LdtkLevel chosen, ChooseLevel(levels, *options.level));
    levels = {chosen};
  }
  std::vector<GridFile> files;
  for (const LdtkLevel& level : levels) {
    const std::string label = "level " + Quote(level.name);
    const std::string& separate = TextOf(*level.node, "externalRelPath");
    ASSIGN_OR_RETURN(GridFile file,
                     At(label, Member(*level.node, "layerInstances").is_null()
                                   ? ReadSeparateLevel(document, path, separate, options)
                                   : ReadLevel(document, *level.node, options)));
    if (const absl::Status fits =
            CheckGridSize(file.map.width, file.map.height, std::ssize(levels));
        !fits.ok()) {
      return Invalid(fits.message(), "; choose one with --level");
    }
    if (levels.size() == 1) file.notes.back().insert(0, label + ", ");
    if (!level.name.empty()) file.sources = {{path, level.name}};
    file.position = PositionOf(level, path);
    files.push_back(std::move(file));
  }
  return files;
}

}  // namespace pathfinder::formats
