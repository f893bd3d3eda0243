// What a Tiled map says, with its tilesets and templates loaded. Lengths are in pixels.

#ifndef PATHFINDER_CLIENT_FORMATS_TILED_DOCUMENT_H_
#define PATHFINDER_CLIENT_FORMATS_TILED_DOCUMENT_H_

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/grid_reader.h"
#include "client/formats/json.h"
#include "client/formats/tiled/outline.h"
#include "client/formats/tiled/properties.h"

namespace pathfinder::formats::tiled {

struct Tile {
  std::string class_name;
  Properties properties;
  std::vector<Outline> shapes;  // From the tile's top left corner.
  Point size;
};

struct Tileset {
  const Tile& Find(uint32_t id) const;

  std::map<uint32_t, Tile> tiles;  // Those that say more than `plain_tile`.
  Tile plain_tile;
  Point offset;
  std::string object_alignment;
  bool drawn_at_grid_size = false;
};

// A tile as a layer or an object uses it.
struct PlacedTile {
  const Tileset* tileset = nullptr;
  const Tile* tile = nullptr;  // Null: none.
  uint32_t gid = 0;            // With its flips.
};

struct Object {
  const Json* node = nullptr;
  Point position;
  Point size;
  double rotation = 0;
  Outline outline;  // From `position`, not yet turned. Empty for a point, a text or a tile.
  PlacedTile tile;
  std::string class_name;
  Properties properties;
};

struct Chunk {
  CellBox box;
  const Json* data = nullptr;
};

// Groups are flattened: a layer inherits their names, offsets and properties.
struct Layer {
  std::vector<std::string> names;  // Its groups', then its own.
  Point offset;
  std::string class_name;
  Properties properties;
  const Json* node = nullptr;
  std::vector<Chunk> chunks;  // Still encoded, so that only one is in memory at a time.
  std::vector<Object> objects;
};

// Borrows from the JSON that it was loaded from.
struct Document {
  PlacedTile Place(uint32_t gid) const;

  bool isometric = false;
  Layout layout = Layout::kUnspecified;  // By Tiled's own numbers for rows and columns.
  Point tile_size;
  double hexagon_side = 0;  // The length of the sides that cross the shifted rows or columns.
  CellBox bounds;
  std::vector<Layer> layers;                                    // From the bottom up.
  std::map<uint32_t, std::shared_ptr<const Tileset>> tilesets;  // By first global ID.
  std::map<std::filesystem::path, std::shared_ptr<const Tileset>> tileset_files;
  std::vector<std::string> class_files;  // Where the defaults of classes came from.
  std::vector<std::string> warnings;
};

// "Group/Layer".
std::string PathOf(const Layer& layer);

// By its own name, a group's, or its whole path, in any letter case.
bool HasName(const Layer& layer, absl::string_view name);

// The layers' paths, for a message.
std::string ListLayers(const Document& document);

absl::StatusOr<Document> LoadDocument(const Json& map, const std::filesystem::path& path,
                                      const ReadOptions& options);

}  // namespace pathfinder::formats::tiled

#endif  // PATHFINDER_CLIENT_FORMATS_TILED_DOCUMENT_H_
