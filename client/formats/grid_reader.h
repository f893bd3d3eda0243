// What every reader of grids is given, and what it returns.

#ifndef PATHFINDER_CLIENT_FORMATS_GRID_READER_H_
#define PATHFINDER_CLIENT_FORMATS_GRID_READER_H_

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "client/formats/closed_sides.h"
#include "client/formats/grid_map.h"
#include "client/formats/lattice.h"

namespace pathfinder::formats {

// The properties of a Tiled object that say where it leads.
struct WarpProperties {
  std::string map = "dest_map";
  std::string x = "dest_x";
  std::string y = "dest_y";
};

enum class WarpUnits { kTiles, kPixels };

// What to make of cells that games read in different ways.
enum class Reading { kAsOpen, kAsWall };

// An option that the file's format has no use for is an error, named by its flag.
struct ReadOptions {
  // --wall-layer: Tiled tile or object layers, or LDtk IntGrid layers, that mark walls.
  std::vector<std::string> wall_layers;
  // --wall-property: Tiled tile properties that mark a wall when true.
  std::vector<std::string> wall_properties;
  // --cost-property: the Tiled property that holds a tile's cost, if not "cost".
  std::optional<std::string> cost_property;
  // --tiled-project: the file with the defaults of classes, if not one near the map.
  std::optional<std::string> tiled_project;
  // --empty-cells: those of a Tiled map with no tile on any layer. Unset: open, with a warning.
  std::optional<Reading> empty_cells;
  // --bridges: walls under a tile whose wall property is false. Unset: walls, with a warning.
  std::optional<Reading> bridges;
  // --level: an LDtk level's name, WORLD/NAME or index.
  std::optional<std::string> level;
  // --wall-value: the numbers that are walls in a table, JSON rows, an IntGrid or a tile layer.
  std::vector<int> wall_values;
  // --threshold: in a plain image, greys below this (1 to 255; 128 if unset) are walls.
  std::optional<int> threshold;
  // --layout: the shape of the cells, for a format that does not say.
  std::optional<Layout> layout;
  // --warp-properties, if not the usual ones.
  std::optional<WarpProperties> warp_properties;
  // --warp-units: what a warp's target is measured in. Unset: whichever fits the maps.
  std::optional<WarpUnits> warp_units;
  // --no-warps
  bool no_warps = false;
  // --no-join: leave apart the levels that touch in a Tiled or LDtk world.
  bool no_join = false;
  // Whether a Tiled map may lack some of `wall_layers`, as one among several may.
  bool layers_may_be_absent = false;
};

// What one level of a map was read from.
struct LevelSource {
  std::filesystem::path file;
  std::string name;  // An LDtk level's own, or else the file's without its extension.
  int width = 0;     // Before padding.
  int height = 0;
};

// How an editor shows a grid.
struct EditorView {
  // The editor's tile that is cell 0,0.
  int left = 0;
  int top = 0;
  // The cells in the editor's pixels, even where the map's frame cannot follow them.
  Lattice pixels = {};
  // Of an isometric map, whose `pixels` are not the screen's: a tile's width over its height, and
  // the screen's x of the top corner of tile 0,0.
  struct Isometry {
    double aspect = 1;
    double apex_x = 0;
  };
  std::optional<Isometry> isometry = std::nullopt;
};

// Where a level lies among others.
struct WorldPosition {
  std::string plane;  // Only levels of one plane can touch.
  Point offset;       // In the screen's pixels.
};

// A way to another level, as its own file describes it.
struct Warp {
  std::string label;  // "object '12'".
  std::vector<Place> starts;
  std::string map;  // Empty: its own.
  Point target;
};

struct GridFile {
  GridMap map;
  std::string format;                            // "Tiled map".
  std::map<uint8_t, std::string> terrain_names;  // Where the format has names: "swamp".
  std::vector<std::string> notes;                // How it was read: "walls from layer 'Rocks'".
  std::vector<std::string> warnings;             // What may surprise the user; one line each.
  std::vector<LevelSource> sources = {};         // By level; a saved grid has one for all.
  EditorView editor = {};
  std::string contents = {};  // For a warning: "The layers are 'Ground', 'Rocks'".

  // For joining one level to others.
  std::optional<WorldPosition> position = std::nullopt;
  std::vector<Warp> warps = {};
  std::vector<ClosedSides> closed_sides = {};   // Empty, or for each cell.
  std::vector<std::string> absent_layers = {};  // Of `ReadOptions::wall_layers`.
};

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_GRID_READER_H_
