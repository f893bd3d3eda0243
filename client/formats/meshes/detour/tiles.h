// Detour's tiles, with references of either width.

#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_DETOUR_TILES_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_DETOUR_TILES_H_

#include <array>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/meshes/surface/bytes.h"
#include "client/formats/meshes/surface/draft.h"

struct dtNavMeshCreateParams;

namespace pathfinder::meshes {

// For polygons and links that have no flags, which every filter of Detour's excludes.
inline constexpr uint8_t kClosedTerrain = 255;

// Gathers tiles into one mesh. Area N becomes terrain N, at a cost of 1.
class TileReader {
 public:
  // With `detail`, the triangles of the height detail stand for each polygon.
  explicit TileReader(bool detail = false) : detail_(detail) {}

  absl::Status Add(absl::string_view bytes);

  // Detour joins borders that are two climbs apart in height.
  absl::StatusOr<MeshFile> Finish(bool z_up = false, double climbs = 2) &&;

 private:
  struct Tile;

  absl::Status AddPolygon(const Tile& tile, size_t index);
  absl::Status AddDetail(const Tile& tile, size_t index, Face polygon, uint8_t terrain);
  bool RunsAlongWall(Face polygon, uint32_t from, uint32_t to) const;
  absl::Status AddConnection(const Tile& tile, size_t index);
  void SetTerrains();

  bool detail_;
  Draft draft_;  // Until SetTerrains, a terrain is an area, with a bit set if it has no flags.
  std::set<std::array<int, 3>> places_;
  std::vector<double> link_radii_;
  double height_ = 0;
  double climb_ = 0;
  double tolerance_ = 0.01;   // Detour's own.
  double detail_offset_ = 0;  // The farthest that the height detail lies from its polygon.
};

// The tile that Detour makes of Recast's polygons, all given a flag. Empty if there are none.
absl::StatusOr<std::string> CreateTile(dtNavMeshCreateParams params);

// For tiles that we baked, whose borders are joined only within one climb.
absl::StatusOr<MeshFile> MeshOfTiles(const std::vector<std::string>& tiles, bool detail = false,
                                     bool z_up = false);

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_DETOUR_TILES_H_
