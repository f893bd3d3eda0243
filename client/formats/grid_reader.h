// What every reader of grids is given, and what it returns.

#ifndef PATHFINDER_CLIENT_FORMATS_GRID_READER_H_
#define PATHFINDER_CLIENT_FORMATS_GRID_READER_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "client/formats/grid_map.h"

namespace pathfinder::formats {

// An option that the file's format has no use for is an error, named by its flag.
struct ReadOptions {
  // --wall-layer: Tiled tile or object layers, or LDtk IntGrid layers, that mark walls.
  std::vector<std::string> wall_layers;
  // --wall-property: Tiled tile properties that mark a wall when true.
  std::vector<std::string> wall_properties;
  // --cost-property: the Tiled property that holds a tile's cost, if not "cost".
  std::optional<std::string> cost_property;
  // --level: an LDtk level's name or index.
  std::optional<std::string> level;
  // --wall-value: the numbers that are walls in a table, JSON rows, an IntGrid or a tile layer.
  std::vector<int> wall_values;
  // --threshold: in a plain image, greys below this (1 to 255; 128 if unset) are walls.
  std::optional<int> threshold;
};

struct GridFile {
  GridMap map;
  std::string format;                            // "Tiled map".
  std::map<uint8_t, std::string> terrain_names;  // Where the format has names: "swamp".
  std::vector<std::string> notes;                // How it was read: "walls from layer 'Rocks'".
  std::vector<std::string> warnings;             // What may surprise the user; one line each.
};

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_GRID_READER_H_
