#include "client/formats/meshes/detour/tile_cache.h"

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourTileCache.h>
#include <recastnavigation/DetourTileCacheBuilder.h>

#include <cmath>
#include <cstddef>

#include "client/formats/meshes/detour/fastlz.h"

// Detour's builder trusts its layers. Each way in which a damaged one would lead it out of its
// arrays is closed here.

namespace pathfinder::meshes {
namespace {

struct CacheHeader {
  uint32_t magic;
  uint32_t version;
  uint32_t layer_count;
  dtNavMeshParams mesh;
  dtTileCacheParams cache;
};

// Frees everything when it ends.
class PaddedArena : public dtTileCacheAlloc {
 public:
  void* alloc(const size_t size) override {
    // A region with over 16 neighbours overruns its list, and is then read by 8-bit indexes.
    constexpr size_t kPadding = 8192;
    return blocks_.emplace_back(size + 2 * kPadding).data() + kPadding;
  }
  void free(void* /*block*/) override {}

 private:
  std::vector<std::vector<std::byte>> blocks_;
};

bool StepsStayInside(const dtTileCacheLayer& layer) {
  const int width = layer.header->width;
  const int height = layer.header->height;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const int outward = (x == 0 ? 1 : 0) | (y == height - 1 ? 2 : 0) | (x == width - 1 ? 4 : 0) |
                          (y == 0 ? 8 : 0);
      if ((layer.cons[y * width + x] & outward) != 0) return false;
    }
  }
  return width > 1 && height > 1;
}

absl::StatusOr<std::string> TileOfLayer(dtTileCacheLayer& layer, const dtTileCacheParams& cache) {
  constexpr int kMostRegions = 0xf8;  // Higher numbers stand for portals.
  constexpr uint8_t kRemovable = 0x80;
  if (!StepsStayInside(layer)) return Invalid("is damaged: its cells lead out of it");
  const int climb = static_cast<int>(std::min(cache.walkableClimb / cache.ch, 255.0F));
  PaddedArena arena;
  dtTileCacheContourSet contours = {};
  if (dtStatusFailed(dtBuildTileCacheRegions(&arena, layer, climb)) ||
      layer.regCount > kMostRegions ||
      dtStatusFailed(
          dtBuildTileCacheContours(&arena, layer, climb, cache.maxSimplificationError, contours))) {
    return Invalid("is damaged, or too intricate for Detour to outline");
  }
  // Removing spare vertices from the border can overrun the stack, and stitching has no need of it.
  for (const dtTileCacheContour& contour : std::span(contours.conts, contours.nconts)) {
    for (int i = 0; i < contour.nverts; ++i) contour.verts[4 * i + 3] &= ~kRemovable;
  }
  dtTileCachePolyMesh mesh = {};
  if (dtStatusFailed(dtBuildTileCachePolyMesh(&arena, contours, mesh)))
    return Invalid("is damaged: Detour cannot make polygons of it");
  // As RecastDemo does: plain ground is area 0.
  std::replace(mesh.areas, mesh.areas + mesh.npolys, DT_TILECACHE_WALKABLE_AREA, uint8_t{0});

  dtNavMeshCreateParams params = {};
  params.verts = mesh.verts;
  params.vertCount = mesh.nverts;
  params.polys = mesh.polys;
  params.polyAreas = mesh.areas;
  params.polyCount = mesh.npolys;
  params.nvp = mesh.nvp;
  params.tileX = layer.header->tx;
  params.tileY = layer.header->ty;
  params.tileLayer = layer.header->tlayer;
  std::ranges::copy(layer.header->bmin, params.bmin);
  std::ranges::copy(layer.header->bmax, params.bmax);
  params.walkableClimb = cache.walkableClimb;
  params.cs = cache.cs;
  params.ch = cache.ch;
  return CreateTile(params);
}

absl::Status ReadLayer(absl::string_view& bytes, const dtTileCacheParams& cache,
                       TileReader& reader) {
  RETURN_IF_ERROR(Take<dtCompressedTileRef>(bytes).status());
  ASSIGN_OR_RETURN(const uint32_t size, Take<uint32_t>(bytes));
  ASSIGN_OR_RETURN(absl::string_view packed, TakeBytes(bytes, size));
  ASSIGN_OR_RETURN(dtTileCacheLayerHeader header, Take<dtTileCacheLayerHeader>(packed));
  if (header.magic != DT_TILECACHE_MAGIC || header.version != DT_TILECACHE_VERSION)
    return Invalid("is damaged, or not laid out as RecastDemo's: it does not start with DTLR 1");
  const size_t cells = size_t{header.width} * header.height;
  std::optional<std::string> grids = UnpackFastLz(packed, 3 * cells);
  if (!grids) {
    return Invalid("is damaged, or compressed with other than FastLZ; save the built mesh as MSET");
  }
  grids->resize(4 * cells);  // The fourth is for the regions.
  auto* const first = reinterpret_cast<unsigned char*>(grids->data());
  dtTileCacheLayer layer = {&header, 0, first, first + cells, first + 2 * cells, first + 3 * cells};
  ASSIGN_OR_RETURN(const std::string tile, TileOfLayer(layer, cache));
  return tile.empty() ? absl::OkStatus() : reader.Add(tile);
}

}  // namespace

absl::Status ReadTileCache(absl::string_view bytes, TileReader& reader) {
  ASSIGN_OR_RETURN(const CacheHeader header, Take<CacheHeader>(bytes));
  const dtTileCacheParams& cache = header.cache;
  if (header.version != 1) {
    return Invalid("is a TSET of version ", header.version,
                   ", not RecastDemo's; save the built mesh as MSET");
  }
  if (!(cache.cs > 0 && cache.ch > 0 && cache.walkableClimb >= 0 &&
        std::isfinite(cache.cs + cache.ch + cache.walkableClimb + cache.maxSimplificationError))) {
    return Invalid("is damaged: its cells have no proper size");
  }
  for (uint32_t i = 0; i < header.layer_count; ++i)
    RETURN_IF_ERROR(At(absl::StrCat("layer ", i), ReadLayer(bytes, cache, reader)));
  if (bytes.empty()) return absl::OkStatus();
  return Invalid("is damaged: ", Count(bytes.size(), "byte"), " follow its last layer");
}

}  // namespace pathfinder::meshes
