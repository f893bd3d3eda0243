#include "tests/server/engine/mesh/sample_meshes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <fstream>

#include "client/formats/meshes/mesh_file.h"
#include "tests/support/public_data.h"

namespace pathfinder::test {
namespace {

Point Toward(Point a, Point b, double t) {
  return {a.x + t * (b.x - a.x), a.y + t * (b.y - a.y), a.z};
}

}  // namespace

MeshBuilder& MeshBuilder::Add(const std::vector<Point>& corners, uint8_t terrain) {
  for (const auto [x, y, z] : corners) {
    const auto [vertex, is_new] = vertices_.try_emplace({x, y, z}, vertices_.size());
    data_.corners.push_back(vertex->second);
    if (!is_new) continue;
    data_.x.push_back(x);
    data_.y.push_back(y);
    data_.z.push_back(z);
  }
  data_.corner_counts.push_back(corners.size());
  data_.terrain += static_cast<char>(terrain);
  return *this;
}

MeshBuilder& MeshBuilder::AddBox(double left, double top, double right, double bottom,
                                 double height, uint8_t terrain) {
  return Add(
      {{left, top, height}, {right, top, height}, {right, bottom, height}, {left, bottom, height}},
      terrain);
}

MeshData DrawnMesh(const std::vector<std::string>& rows) {
  MeshBuilder builder;
  for (size_t y = 0; y < rows.size(); ++y) {
    for (size_t x = 0; x < rows[y].size(); ++x) {
      if (rows[y][x] != '#')
        builder.AddBox(x, y, x + 1, y + 1, 0, rows[y][x] == '.' ? 0 : rows[y][x] - '0');
    }
  }
  return builder.data();
}

Obstacle BoxObstacle(uint32_t id, double left, double top, double right, double bottom) {
  return {id, {{left, top}, {right, top}, {right, bottom}, {left, bottom}}, -1, 1};
}

RandomMesh::RandomMesh(uint64_t seed, int size, const std::vector<uint8_t>& terrains)
    : random_(seed), size_(size), terrains_(terrains) {
  MeshBuilder builder;
  AddFloor(0, builder);
  AddFloor(4, builder);
  const double x = size;
  builder.Add({{x, 0, 0}, {x + 1, 0, 0}, {x + 1, 1, 0}, {x, 1, 0}})
      .Add({{x + 1, 0, 0}, {x + 2, 0, 2}, {x + 2, 1, 2}, {x + 1, 1, 0}})
      .Add({{x + 2, 0, 2},
            {x + 3, 0, 2},
            {x + 3, 3, 2},
            {x + 2, 3, 2},
            {x + 2, 2, 2},
            {x + 2, 1, 2}})
      .Add({{x + 1, 2, 4}, {x + 2, 2, 2}, {x + 2, 3, 2}, {x + 1, 3, 4}})
      .Add({{x, 2, 4}, {x + 1, 2, 4}, {x + 1, 3, 4}, {x, 3, 4}});
  data_ = builder.data();
}

void RandomMesh::AddFloor(double height, MeshBuilder& builder) {
  const int style = Below(3);
  const auto jitter = [&] {
    return style == 0 ? 0 : style == 1 ? (Below(3) - 1) / 8.0 : 0.4 * Share() - 0.2;
  };
  std::vector<std::vector<Point>> lattice(size_ + 1);
  for (int y = 0; y <= size_; ++y) {
    for (int x = 0; x <= size_; ++x)
      lattice[y].push_back(
          {x + (x < size_ ? jitter() : 0), y + (x < size_ ? jitter() : 0), height});
  }
  const int holes = Below(30);
  for (int y = 0; y < size_; ++y) {
    for (int x = 0; x < size_; ++x) {
      if (Below(100) < holes && x + 1 < size_) continue;
      AddCell({lattice[y][x], lattice[y][x + 1], lattice[y + 1][x + 1], lattice[y + 1][x]},
              builder);
    }
  }
}

void RandomMesh::AddCell(std::vector<Point> corners, MeshBuilder& builder) {
  std::ranges::rotate(corners, corners.begin() + Below(4));
  if (Below(2) == 0) std::ranges::reverse(corners);
  const auto any_terrain = [&] { return terrains_[Below(static_cast<int>(terrains_.size()))]; };
  const auto add = [&](const std::vector<Point>& polygon, uint8_t terrain) {
    builder.Add(polygon, terrain);
    floors_polygons_.push_back(polygon);
  };
  const Point a = corners[0];
  const Point b = corners[1];
  const Point c = corners[2];
  const Point d = corners[3];
  const Point middle = Toward(a, c, 0.5);
  const int shape = Below(8);
  const uint8_t terrain = any_terrain();
  if (shape < 3) return add(corners, terrain);
  if (shape != 3) add({a, c, d}, shape == 5 ? terrain : any_terrain());
  if (shape == 4 || shape == 5) {
    // A sliver, or a triangle with no area, mends a T-junction.
    const Point apex = shape == 4 ? Toward(middle, b, 1e-5) : middle;
    builder.Add({a, apex, c}, terrain);
    add({a, b, apex}, terrain);
    add({apex, b, c}, terrain);
  } else {
    add({a, b, c}, terrain);
  }
}

Point RandomMesh::AnyPoint() {
  const std::vector<Point>& ring =
      floors_polygons_[Below(static_cast<int>(floors_polygons_.size()))];
  const int kind = Below(4);
  if (kind == 0) return ring[0];
  if (kind == 1) return Toward(ring[0], ring[1], 0.5);
  const Point on_edge = Toward(ring[0], ring[1], Share());
  return Toward(on_edge, ring[2], Share());
}

Obstacle RandomMesh::AnyObstacle(uint32_t id) {
  Obstacle obstacle;
  if (Below(2) == 0) {
    const double left = Below(2 * size_ - 2) / 2.0;
    const double top = Below(2 * size_) / 2.0;
    const double width = (1 + Below(3)) / 2.0;
    obstacle = BoxObstacle(id, left, top, left + width, top + (1 + Below(3)) / 2.0);
  } else {
    const Point centre = {Share() * (size_ - 1), Share() * size_};
    const double radius = 0.1 + 0.8 * Share();
    const int corners = 3 + Below(4);
    const double first = 7 * Share();
    const double step = (Below(2) == 0 ? 2 : -2) * std::acos(-1) / corners;
    for (int i = 0; i < corners; ++i) {
      obstacle.outline.push_back({centre.x + radius * std::cos(first + i * step),
                                  centre.y + radius * std::sin(first + i * step)});
    }
  }
  obstacle.id = id;
  obstacle.bottom = Below(3) == 0 ? 3 : 0;
  obstacle.top = obstacle.bottom + (Below(3) == 0 ? 5 : 1);
  return obstacle;
}

Link RandomMesh::AnyLink(uint32_t id) {
  return {id, AnyPoint(), AnyPoint(), Below(4) * 1.5, Below(4) == 0 ? 3U : 0U, Below(2) == 0};
}

std::pair<MeshData, std::vector<Point>> FoldedMesh(uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto share = [&] { return 0.1 + 0.8 * static_cast<double>(random() % 1'000'000) / 1e6; };
  MeshBuilder builder;
  std::vector<Point> points;
  const auto add_floor = [&](double x, double y, double height) {
    const Point middle = {x + share(), y + share(), height};
    const std::array<Point, 4> rim = {{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}}};
    for (size_t i = 0; i < rim.size(); ++i) {
      if (random() % 8 < seed % 3) continue;
      builder.Add({rim[i], rim[(i + 1) % 4], middle}, seed % 2 == 1 && random() % 6 == 0 ? 1 : 0);
      if (random() % 2 == 0) continue;
      const double inward = share();
      points.push_back(Toward(Toward(rim[i], rim[(i + 1) % 4], share()), middle, inward));
      points.back().z = inward * height;
    }
  };
  for (int tile = 0; tile < 9; ++tile) {
    const auto [y, x] = std::div(tile, 3);
    for (const double height : {-1, 1}) {
      if (tile == 0 || random() % 4 != 0) add_floor(x, y, height);
    }
  }
  for (size_t i = 0; i < points.size(); i += 4)
    std::swap(points[i], points[random() % points.size()]);
  return {builder.data(), points};
}

MeshData WithALongLane(MeshData data) {
  for (uint32_t step = 0; step <= 1100; ++step) {
    const uint32_t first = data.x.size();
    for (const double side : {0.0, 1e-3}) {
      data.x.push_back(step / 16.0);
      data.y.push_back(side - 20 - 1e-5 * step * step);
      data.z.push_back(0);
    }
    if (step == 0) continue;
    data.corners.insert(data.corners.end(), {first - 2, first, first + 1, first - 1});
    data.corner_counts.push_back(4);
    data.terrain += '\0';
  }
  return data;
}

MeshData PlainMeshOf(const meshes::Mesh& read) {
  MeshData data;
  for (const auto [x, y, z] : read.vertices) {
    data.x.push_back(x);
    data.y.push_back(y);
    data.z.push_back(z);
  }
  data.corners = read.corners;
  data.corner_counts = read.corner_counts;
  data.z_is_up = read.z_up;
  data.snap_height = read.snap_height;
  return data;
}

PublicMesh ReadPublicMesh(const std::string& file) {
  const std::filesystem::path folder = PublicDataDir() / "navmesh";
  PublicMesh mesh = {std::filesystem::path(file).stem(),
                     PlainMeshOf(meshes::ReadMeshFiles({folder / file}).value().mesh),
                     {}};
  std::ifstream rows(folder / "optima" / (mesh.name + ".tsv"));
  for (Optimum row; rows >> row.start.x >> row.start.y >> row.start.z >> row.goal.x >> row.goal.y >>
                    row.goal.z >> row.length;) {
    mesh.optima.push_back(row);
  }
  return mesh;
}

}  // namespace pathfinder::test
