#include "client/formats/meshes/detour/bake.h"

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <cmath>
#include <limits>
#include <memory>
#include <numbers>
#include <utility>

#include "client/formats/meshes/detour/tiles.h"
#include "client/formats/meshes/surface/convex.h"
#include "client/formats/meshes/surface/plan.h"

namespace pathfinder::meshes {
namespace {

// Small tiles bound the memory, and keep polygons near hilly ground.
constexpr int kTileCells = 64;
constexpr double kMostTiles = 65'536;
constexpr size_t kMostPlacedTriangles = size_t{1} << 26;

template <typename T>
std::unique_ptr<T, void (*)(T*)> Owned(T* object, void (*free)(T*)) {
  return {object, free};
}

// All but the tile's bounds.
absl::StatusOr<rcConfig> ConfigFor(const BakeOptions& options) {
  // Recast takes a cell for a ledge if its two neighbours differ by over the climb.
  const double rise = std::tan(options.slope * std::numbers::pi / 180);
  const double cell = options.cell_size.value_or(
      std::max(std::min(options.radius / 2, 0.375 * options.climb / rise), options.height / 40));
  const auto within = [](double value, double least, double most) {
    return value >= least && value <= most;
  };
  if (!within(options.radius, 0, 1e6)) return Invalid("--agent-radius must be 0 to 1000000");
  if (!within(options.height, 1e-3, 1e6)) return Invalid("--agent-height must be 0.001 to 1000000");
  if (!within(options.climb, 0, options.height)) {
    return Invalid("--agent-climb is ", options.climb,
                   "; it must be 0 to --agent-height, which is ", options.height);
  }
  if (!within(options.slope, 1, 89)) return Invalid("--agent-slope must be 1 to 89 degrees");
  if (!within(cell, std::max(options.radius / 100, 1e-5), 1e6)) {
    if (options.cell_size)
      return Invalid("--cell-size must be from a hundredth of --agent-radius to 1000000");
    return Invalid("--agent-radius is ", options.radius, ", far more than --agent-height ",
                   options.height, " and --agent-climb ", options.climb,
                   "; give all three in the file's units");
  }
  // Fine enough to tell a step from a wall, while the agent's height still fits Recast's 8 bits.
  double cell_height = std::clamp(std::min(cell * 2 / 3, options.climb / 4), options.height / 100,
                                  options.height / 10);
  if (options.climb >= cell_height)
    cell_height = options.climb / std::ceil(options.climb / cell_height);
  constexpr double kSlack = 1e-6;
  rcConfig config = {};
  config.cs = static_cast<float>(cell);
  config.ch = static_cast<float>(cell_height);
  config.walkableSlopeAngle = static_cast<float>(options.slope);
  config.walkableHeight = static_cast<int>(std::ceil(options.height / cell_height - kSlack));
  config.walkableClimb = static_cast<int>(options.climb / cell_height + kSlack);
  config.walkableRadius = static_cast<int>(std::ceil(options.radius / cell - kSlack));
  config.borderSize = config.walkableRadius + 3;
  config.width = config.height = kTileCells + 2 * config.borderSize;
  config.maxEdgeLen = 40;
  config.maxSimplificationError = 1.3F;
  config.minRegionArea = 8 * 8;
  config.mergeRegionArea = 20 * 20;
  config.maxVertsPerPoly = DT_VERTS_PER_POLYGON;
  config.detailSampleDist = 6 * config.cs;
  config.detailSampleMaxError = static_cast<float>(std::max(cell_height, options.climb / 2));
  return config;
}

// `corners` has nine coordinates a triangle.
bool FindWalkable(rcContext& context, const rcConfig& config, const std::vector<float>& corners,
                  rcCompactHeightfield& walkable) {
  const int count = static_cast<int>(corners.size() / 9);
  std::vector<unsigned char> areas(count, RC_NULL_AREA);
  for (int i = 0; i < count; ++i) {
    constexpr int kTriangle[] = {0, 1, 2};
    rcMarkWalkableTriangles(&context, config.walkableSlopeAngle, &corners[9 * i], 3, kTriangle, 1,
                            &areas[i]);
  }
  const auto solid = Owned(rcAllocHeightfield(), rcFreeHeightField);
  if (!rcCreateHeightfield(&context, *solid, config.width, config.height, config.bmin, config.bmax,
                           config.cs, config.ch) ||
      !rcRasterizeTriangles(&context, corners.data(), areas.data(), count, *solid,
                            config.walkableClimb)) {
    return false;
  }
  rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, *solid);
  rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, *solid);
  rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *solid);
  return rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, *solid,
                                   walkable) &&
         rcErodeWalkableArea(&context, config.walkableRadius, walkable);
}

// Empty if nothing in it can be walked on.
absl::StatusOr<std::string> BakeTile(const rcConfig& config, const std::vector<float>& corners,
                                     dtNavMeshCreateParams params) {
  rcContext context(false);
  const auto walkable = Owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  const auto contours = Owned(rcAllocContourSet(), rcFreeContourSet);
  const auto mesh = Owned(rcAllocPolyMesh(), rcFreePolyMesh);
  const auto detail = Owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  if (!FindWalkable(context, config, corners, *walkable) ||
      !rcBuildDistanceField(&context, *walkable) ||
      !rcBuildRegions(&context, *walkable, config.borderSize, config.minRegionArea,
                      config.mergeRegionArea) ||
      !rcBuildContours(&context, *walkable, config.maxSimplificationError, config.maxEdgeLen,
                       *contours) ||
      !rcBuildPolyMesh(&context, *contours, config.maxVertsPerPoly, *mesh) ||
      !rcBuildPolyMeshDetail(&context, *mesh, *walkable, config.detailSampleDist,
                             config.detailSampleMaxError, *detail)) {
    return Invalid("Recast failed on tile ", params.tileX, ",", params.tileY,
                   "; try another --cell-size");
  }
  std::fill_n(mesh->areas, mesh->npolys, 0);
  params.verts = mesh->verts;
  params.vertCount = mesh->nverts;
  params.polys = mesh->polys;
  params.polyAreas = mesh->areas;
  params.polyCount = mesh->npolys;
  params.nvp = mesh->nvp;
  params.detailMeshes = detail->meshes;
  params.detailVerts = detail->verts;
  params.detailVertsCount = detail->nverts;
  params.detailTris = detail->tris;
  params.detailTriCount = detail->ntris;
  std::ranges::copy(mesh->bmin, params.bmin);
  std::ranges::copy(mesh->bmax, params.bmax);
  params.cs = config.cs;
  params.ch = config.ch;
  params.buildBvTree = true;
  return CreateTile(params);
}

class Baker {
 public:
  Baker(const Geometry& geometry, const BakeOptions& options, const rcConfig& config)
      : geometry_(geometry),
        options_(options),
        config_(config),
        bounds_(BoxOf(geometry.vertices)),
        tile_size_(1.0 * kTileCells * config.cs),
        border_(1.0 * config.borderSize * config.cs) {}

  absl::StatusOr<DetourTiles> Run() && {
    RETURN_IF_ERROR(PlaceTriangles());
    DetourTiles baked = {{static_cast<float>(bounds_.least.x), static_cast<float>(bounds_.least.y),
                          static_cast<float>(bounds_.least.z)},
                         static_cast<float>(tile_size_),
                         {}};
    baked.steepest_slope =
        std::atan2(std::max(config_.walkableClimb - 1, 0) * config_.ch, 2.0 * config_.cs) * 180 /
        std::numbers::pi;
    for (int index = 0; index < std::ssize(placed_); ++index) {
      if (placed_[index].empty()) continue;
      ASSIGN_OR_RETURN(std::string tile, Bake(index % columns_, index / columns_, placed_[index]));
      if (!tile.empty()) baked.tiles.push_back(std::move(tile));
      if (options_.progress) options_.progress((index + 1.0) / static_cast<double>(placed_.size()));
    }
    if (!baked.tiles.empty()) return baked;
    return Invalid("has nowhere for an agent of radius ", options_.radius, " and height ",
                   options_.height,
                   " to stand; check the units, --up, and that floors face upward");
  }

 private:
  absl::Status PlaceTriangles() {
    const Vertex size = bounds_.most - bounds_.least;
    const double columns = std::floor(size.x / tile_size_) + 1;
    const double rows = std::floor(size.z / tile_size_) + 1;
    if (columns * rows > kMostTiles) {
      return Invalid("is ", size.x, " by ", size.z, ", too large for cells of ", config_.cs,
                     "; give the agent's size in the file's units, or raise --cell-size");
    }
    const double farthest = std::max(Length(bounds_.least), Length(bounds_.most));
    if (farthest * std::numeric_limits<float>::epsilon() > config_.cs / 8) {
      return Invalid("lies too far from 0 for Recast's 32-bit numbers to hold cells of ",
                     config_.cs, "; move it, or raise --cell-size");
    }
    columns_ = static_cast<int>(columns);
    placed_.resize(static_cast<size_t>(columns * rows));
    size_t count = 0;
    for (uint32_t triangle = 0; triangle < geometry_.triangles.size(); ++triangle) {
      Box box;
      for (const uint32_t vertex : geometry_.triangles[triangle])
        box.Include(geometry_.vertices[vertex] - bounds_.least);
      const auto tile = [&](double offset, double tiles) {
        return static_cast<int>(std::clamp(offset / tile_size_, 0.0, tiles - 1));
      };
      for (int row = tile(box.least.z - border_, rows); row <= tile(box.most.z + border_, rows);
           ++row) {
        for (int column = tile(box.least.x - border_, columns);
             column <= tile(box.most.x + border_, columns); ++column, ++count) {
          placed_[row * columns_ + column].push_back(triangle);
        }
      }
      if (count > kMostPlacedTriangles)
        return Invalid("has too many large faces for cells of ", config_.cs, "; raise --cell-size");
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::string> Bake(int column, int row, const std::vector<uint32_t>& triangles) {
    std::vector<float> corners;
    Box box;
    for (const uint32_t triangle : triangles) {
      for (const uint32_t index : geometry_.triangles[triangle]) {
        const Vertex& vertex = geometry_.vertices[index];
        box.Include(vertex);
        for (const double value : {vertex.x, vertex.y, vertex.z})
          corners.push_back(static_cast<float>(value));
      }
    }
    // All tiles count heights in the same steps, each from its own lowest.
    const double bottom = box.least.y - std::fmod(box.least.y - bounds_.least.y, config_.ch);
    if ((box.most.y - bottom) / config_.ch >= RC_SPAN_MAX_HEIGHT) {
      return Invalid("rises ", box.most.y - bottom, " in one place, and Recast can hold ",
                     RC_SPAN_MAX_HEIGHT * config_.ch,
                     " for this agent; leave out a sky or a far floor with --object");
    }
    const double west = bounds_.least.x + column * tile_size_ - border_;
    const double south = bounds_.least.z + row * tile_size_ - border_;
    const double side = tile_size_ + 2 * border_;
    rcConfig config = config_;
    std::ranges::copy(std::array{west, bottom, south}, config.bmin);
    std::ranges::copy(std::array{west + side, box.most.y + config.ch, south + side}, config.bmax);
    dtNavMeshCreateParams params = {};
    params.tileX = column;
    params.tileY = row;
    params.walkableRadius = static_cast<float>(options_.radius);
    params.walkableHeight = static_cast<float>(options_.height);
    params.walkableClimb = static_cast<float>(options_.climb);
    return BakeTile(config, corners, params);
  }

  const Geometry& geometry_;
  const BakeOptions& options_;
  rcConfig config_;
  Box bounds_;
  double tile_size_;
  double border_;
  int columns_ = 0;
  std::vector<std::vector<uint32_t>> placed_;  // For each tile, the triangles that may touch it.
};

// The vertices of a face, turned so that it is seen from its front and turns left.
std::vector<Vertex> SeenFromFront(std::span<const Vertex> vertices, Face face) {
  const Vertex normal = AreaVector(vertices, face);
  const double most = std::max({std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)});
  const auto sign = [](double value) { return value < 0 ? -1 : 1; };
  std::vector<Vertex> seen;
  for (const Corner& corner : face) {
    const auto& [x, y, z] = vertices[corner.vertex];
    seen.push_back(most == std::abs(normal.y)   ? Vertex{z * sign(normal.y), 0, x}
                   : most == std::abs(normal.x) ? Vertex{y * sign(normal.x), 0, z}
                                                : Vertex{x * sign(normal.z), 0, y});
  }
  return seen;
}

}  // namespace

Geometry Triangulated(Draft draft) {
  draft.DropUnusedVertices();
  Geometry geometry;
  for (size_t index = 0; index < draft.faces.size(); ++index) {
    const Face face = draft.faces[index];
    // A fan would cover the dents of a face that has any, such as a wall's doorway.
    std::vector<Corner> numbered(face.size());
    for (uint32_t i = 0; i < face.size(); ++i) numbered[i].vertex = i;
    std::vector<std::vector<Corner>> parts;
    if (face.size() > 3) parts = ConvexParts(SeenFromFront(draft.vertices, face), numbered);
    if (parts.empty()) parts.push_back(std::move(numbered));
    for (const std::vector<Corner>& part : parts) {
      const auto vertex = [&](size_t i) { return face[part[i].vertex].vertex; };
      for (size_t i = 2; i < part.size(); ++i)
        geometry.triangles.push_back({vertex(0), vertex(i - 1), vertex(i)});
    }
  }
  geometry.vertices = std::move(draft.vertices);
  return geometry;
}

absl::StatusOr<DetourTiles> BakeTiles(const Geometry& geometry, const BakeOptions& options) {
  if (geometry.triangles.empty()) return Invalid("holds no face");
  ASSIGN_OR_RETURN(const rcConfig config, ConfigFor(options));
  return Baker(geometry, options, config).Run();
}

}  // namespace pathfinder::meshes
