#include "tests/bench/mesh/detour.h"

#include <recastnavigation/DetourNavMeshBuilder.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <map>
#include <stdexcept>
#include <utility>

#include "client/formats/meshes/detour/tiles.h"

namespace pathfinder::test {
namespace {

using Ring = std::vector<uint16_t>;

double AreaOf(const MeshData& flat, const Ring& ring) {
  double area = 0;
  for (size_t i = 0; i < ring.size(); ++i) {
    const uint16_t next = ring[(i + 1) % ring.size()];
    area += flat.x[ring[i]] * flat.z[next] - flat.z[ring[i]] * flat.x[next];
  }
  return area;
}

// Along the diagonal that divides the area most evenly.
void AddDivided(const MeshData& flat, Ring ring, std::vector<Ring>& rings) {
  if (ring.size() <= DT_VERTS_PER_POLYGON) return rings.push_back(std::move(ring));
  std::array<Ring, 2> best;
  double best_area = -1;
  for (size_t turn = 0; turn < ring.size(); ++turn) {
    std::ranges::rotate(ring, ring.begin() + 1);
    const auto middle = ring.begin() + std::ssize(ring) / 2;
    std::array parts = {Ring(ring.begin(), middle + 1), Ring(middle, ring.end())};
    parts[1].push_back(ring[0]);
    const double area =
        std::min(std::abs(AreaOf(flat, parts[0])), std::abs(AreaOf(flat, parts[1])));
    if (area > best_area) best = parts;
    best_area = std::max(area, best_area);
  }
  for (Ring& part : best) AddDivided(flat, std::move(part), rings);
}

// As Recast lists them: six corners, and then six neighbours.
std::vector<uint16_t> PolygonsOf(const MeshData& flat) {
  std::vector<Ring> rings;
  auto next = flat.corners.begin();
  for (const uint32_t count : flat.corner_counts) {
    Ring ring(next, next + count);
    next += count;
    if (AreaOf(flat, ring) > 0) std::ranges::reverse(ring);
    AddDivided(flat, std::move(ring), rings);
  }
  std::vector<uint16_t> polygons(12 * rings.size(), 0xFFFF);
  std::map<std::pair<uint16_t, uint16_t>, size_t> slots;
  for (size_t polygon = 0; polygon < rings.size(); ++polygon) {
    const Ring& ring = rings[polygon];
    for (size_t i = 0; i < ring.size(); ++i) {
      const size_t slot = 12 * polygon + i;
      polygons[slot] = ring[i];
      const auto [other, is_first] =
          slots.emplace(std::minmax(ring[i], ring[(i + 1) % ring.size()]), slot);
      if (is_first) continue;
      polygons[slot + 6] = other->second / 12;
      polygons[other->second + 6] = polygon;
    }
  }
  return polygons;
}

std::array<float, 3> FloatsOf(Point point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
}

}  // namespace

Detour::Detour(const meshes::DetourTiles& baked) {
  const auto [x, y, z] = baked.origin;
  Init({{x, y, z}, baked.tile_size, baked.tile_size, static_cast<int>(baked.tiles.size()), 256},
       baked.tiles);
}

Detour::Detour(const std::filesystem::path& file) {
  std::ifstream in(file, std::ios::binary);
  const auto read = [&](auto& value) { in.read(reinterpret_cast<char*>(&value), sizeof(value)); };
  std::array<int32_t, 3> magic_version_count{};
  dtNavMeshParams params{};
  read(magic_version_count);
  read(params);
  std::vector<std::string> tiles(magic_version_count[2]);
  for (std::string& tile : tiles) {
    std::array<int32_t, 2> reference_size{};
    read(reference_size);
    tile.resize(reference_size[1]);
    in.read(tile.data(), reference_size[1]);
  }
  Init(params, std::move(tiles));
}

Detour::Detour(const MeshData& flat) {
  const auto [left, right] = std::ranges::minmax(flat.x);
  const auto [top, bottom] = std::ranges::minmax(flat.z);
  const double size = std::max(right - left, bottom - top);
  const double unit = std::exp2(std::ceil(std::log2(size / 60'000)));
  std::vector<uint16_t> vertices;
  for (size_t i = 0; i < flat.x.size(); ++i) {
    for (const double value : {flat.x[i] - left, 0.0, flat.z[i] - top})
      vertices.push_back(std::lround(value / unit));
  }
  const std::vector<uint16_t> polygons = PolygonsOf(flat);
  const std::vector<uint8_t> areas(polygons.size() / 12);
  dtNavMeshCreateParams params{};
  params.verts = vertices.data();
  params.vertCount = static_cast<int>(flat.x.size());
  params.polys = polygons.data();
  params.polyAreas = areas.data();
  params.polyCount = static_cast<int>(areas.size());
  params.nvp = DT_VERTS_PER_POLYGON;
  std::ranges::copy(FloatsOf({left, 0, top}), params.bmin);
  std::ranges::copy(FloatsOf({right, 1, bottom}), params.bmax);
  params.cs = params.ch = static_cast<float>(unit);
  params.walkableClimb = 1;
  params.buildBvTree = true;
  const auto side = static_cast<float>(size + 1);
  Init({{params.bmin[0], 0, params.bmin[2]}, side, side, 1, params.polyCount},
       {meshes::CreateTile(params).value()});
}

void Detour::Init(const dtNavMeshParams& params, std::vector<std::string> tiles) {
  tiles_ = std::move(tiles);
  dtStatus status = mesh_.init(&params);
  for (std::string& tile : tiles_) {
    status |= mesh_.addTile(reinterpret_cast<unsigned char*>(tile.data()),
                            static_cast<int>(tile.size()), 0, 0, nullptr);
  }
  if (dtStatusFailed(status | query_.init(&mesh_, 65'535)))
    throw std::runtime_error("Detour refused the mesh");
}

double Detour::FindPath(Point start, Point goal) {
  constexpr std::array<float, 3> kReach = {2, 4, 2};
  dtPolyRef first = 0;
  dtPolyRef last = 0;
  std::array<float, 3> from{};
  std::array<float, 3> to{};
  query_.findNearestPoly(FloatsOf(start).data(), kReach.data(), &filter_, &first, from.data());
  query_.findNearestPoly(FloatsOf(goal).data(), kReach.data(), &filter_, &last, to.data());
  int polygons = 0;
  query_.findPath(first, last, from.data(), to.data(), &filter_, corridor_.data(), &polygons,
                  static_cast<int>(corridor_.size()));
  if (polygons == 0 || corridor_[polygons - 1] != last) return kInfinity;
  int count = 0;
  query_.findStraightPath(from.data(), to.data(), corridor_.data(), polygons, corners_.data(),
                          nullptr, nullptr, &count, static_cast<int>(corners_.size() / 3));
  double length = 0;
  for (int i = 3; i < 3 * count; i += 3) {
    const double dx = corners_[i] - corners_[i - 3];
    const double dz = corners_[i + 2] - corners_[i - 1];
    length += std::sqrt(dx * dx + dz * dz);
  }
  return length;
}

}  // namespace pathfinder::test
