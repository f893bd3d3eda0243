// Detour's files, made by Detour's own builders from layouts drawn in a test.

#ifndef PATHFINDER_TESTS_CLIENT_FORMATS_MESHES_DETOUR_FILES_H_
#define PATHFINDER_TESTS_CLIENT_FORMATS_MESHES_DETOUR_FILES_H_

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourTileCache.h>
#include <recastnavigation/DetourTileCacheBuilder.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "client/formats/meshes/surface/bytes.h"

namespace pathfinder::meshes {

inline constexpr int kTileSide = 10;

template <typename... Records>
std::string Packed(const Records&... records) {
  return (std::string(reinterpret_cast<const char*>(&records), sizeof(records)) + ...);
}

// As wide as its tile, with portals to the west and east.
struct Strip {
  uint16_t z = 0;
  uint16_t depth = kTileSide;
  uint16_t y = 0;
  uint8_t area = 0;
  uint16_t flags = 1;
};

struct Connection {
  std::array<float, 6> ends = {};
  uint8_t two_way = 0;
  uint32_t id = 0;
};

// Its agent climbs 0.5, and a cell is 1 each way.
inline std::string TileOf(int column, const std::vector<Strip>& strips,
                          const std::vector<Connection>& connections = {}) {
  std::vector<uint16_t> vertices, polygons, flags;
  std::vector<uint8_t> areas, directions;
  for (const auto& [z, depth, y, area, flag] : strips) {
    const int first = static_cast<int>(vertices.size()) / 3;
    for (const int value :
         {0, +y, +z, 0, +y, z + depth, kTileSide, +y, z + depth, kTileSide, +y, +z})
      vertices.push_back(value);
    for (const int value : {first, first + 1, first + 2, first + 3, 0x8000, 0xffff, 0x8002, 0xffff})
      polygons.push_back(value);
    flags.push_back(flag);
    areas.push_back(area);
  }
  std::vector<float> ends;
  std::vector<uint32_t> ids;
  for (const Connection& connection : connections) {
    ends.insert(ends.end(), connection.ends.begin(), connection.ends.end());
    directions.push_back(connection.two_way);
    ids.push_back(connection.id);
  }
  const std::vector<float> radii(connections.size(), 0.5);
  const std::vector<uint16_t> link_flags(connections.size(), 1);
  const std::vector<uint8_t> link_areas(connections.size(), 5);
  dtNavMeshCreateParams params = {};
  params.verts = vertices.data();
  params.vertCount = static_cast<int>(vertices.size()) / 3;
  params.polys = polygons.data();
  params.polyFlags = flags.data();
  params.polyAreas = areas.data();
  params.polyCount = static_cast<int>(strips.size());
  params.nvp = 4;
  params.offMeshConVerts = ends.data();
  params.offMeshConRad = radii.data();
  params.offMeshConFlags = link_flags.data();
  params.offMeshConAreas = link_areas.data();
  params.offMeshConDir = directions.data();
  params.offMeshConUserID = ids.data();
  params.offMeshConCount = static_cast<int>(connections.size());
  params.tileX = column;
  params.bmin[0] = static_cast<float>(column * kTileSide);
  params.bmax[0] = params.bmin[0] + kTileSide;
  params.bmax[1] = params.bmax[2] = kTileSide;
  params.walkableClimb = 0.5;
  params.cs = params.ch = 1;
  unsigned char* data = nullptr;
  int size = 0;
  dtCreateNavMeshData(&params, &data, &size);
  std::string tile(data, data + size);
  dtFree(data);
  return tile;
}

// As a build with 64-bit references writes it: each link is 4 bytes longer.
inline std::string WithWideLinks(std::string tile) {
  const auto header = RecordAt<dtMeshHeader>(tile);
  return tile.insert(sizeof(header) + 12 * header.vertCount + sizeof(dtPoly) * header.polyCount,
                     4 * static_cast<size_t>(header.maxLinkCount), '\xcd');
}

inline std::string SetOf(const std::vector<std::string>& tiles, bool wide = false) {
  std::string bytes = "TESM" + Packed(1, static_cast<int>(tiles.size()), dtNavMeshParams());
  for (const std::string& narrow : tiles) {
    const std::string tile = wide ? WithWideLinks(narrow) : narrow;
    const int size = static_cast<int>(tile.size());
    bytes += (wide ? Packed(uint64_t{1} << 48, size, -1) : Packed(1, size)) + tile;
  }
  return bytes;
}

inline std::string MmtileOf(const std::string& tile) {
  return "PAMM" + Packed(7, 15, static_cast<int>(tile.size()), 1) + tile;
}

// One level layer, in which '.' is ground. Its FastLZ has only literals.
inline std::string CacheOf(const std::vector<std::string>& rows) {
  const int width = static_cast<int>(rows[0].size());
  const int height = static_cast<int>(rows.size());
  const auto is_ground = [&](int x, int y) {
    return x >= 0 && y >= 0 && x < width && y < height && rows[y][x] == '.';
  };
  std::string areas, steps;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      areas += static_cast<char>(is_ground(x, y) ? DT_TILECACHE_WALKABLE_AREA : 0);
      steps += static_cast<char>(is_ground(x - 1, y) | is_ground(x, y + 1) << 1 |
                                 is_ground(x + 1, y) << 2 | is_ground(x, y - 1) << 3);
    }
  }
  dtTileCacheLayerHeader header = {};
  header.magic = DT_TILECACHE_MAGIC;
  header.version = DT_TILECACHE_VERSION;
  header.width = width;
  header.height = height;
  std::string layer = Packed(header);
  const std::string grids = std::string(areas.size(), '\0') + areas + steps;
  for (size_t i = 0; i < grids.size(); i += 32)
    layer += static_cast<char>(grids.substr(i, 32).size() - 1) + grids.substr(i, 32);
  dtTileCacheParams cache = {};
  cache.cs = cache.ch = 1;
  cache.maxSimplificationError = 0.1F;
  return "TEST" + Packed(1, 1, dtNavMeshParams(), cache, 1, static_cast<int>(layer.size())) + layer;
}

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_TESTS_CLIENT_FORMATS_MESHES_DETOUR_FILES_H_
