#include "tests/bench/mesh/terrain.h"

#include <cmath>
#include <numbers>
#include <random>

namespace pathfinder::test {

meshes::DetourTiles BakeOpenTerrain(int side, int area_each) {
  const auto height = [](double x, double z) {
    return 9 * std::sin(x / 47) * std::cos(z / 61) + 2 * std::sin((x + 2 * z) / 29);
  };
  meshes::Geometry geometry;
  const auto add_quad = [&](uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    geometry.triangles.push_back({a, b, c});
    geometry.triangles.push_back({a, c, d});
  };
  constexpr double kStep = 5;
  const uint32_t row = side / kStep + 1;
  for (uint32_t z = 0; z < row; ++z) {
    for (uint32_t x = 0; x < row; ++x) {
      geometry.vertices.push_back({x * kStep, height(x * kStep, z * kStep), z * kStep});
      const uint32_t here = z * row + x;
      if (x > 0 && z > 0) add_quad(here - row - 1, here - 1, here, here - row);
    }
  }

  std::mt19937_64 random(1);
  const auto share = [&] { return static_cast<double>(random() >> 11) * 0x1p-53; };
  for (int i = 0; i < side * side / area_each; ++i) {
    const double x = 10 + share() * (side - 20);
    const double z = 10 + share() * (side - 20);
    const double radius = i % 20 == 0 ? 5 + 4 * share() : i % 4 == 0 ? 1 + 2 * share() : 0.5;
    const double turn = share() * std::numbers::pi;
    const uint32_t first = geometry.vertices.size();
    for (uint32_t corner = 0; corner < 4; ++corner) {
      const double angle = turn + corner * std::numbers::pi / 2;
      for (const double rise : {-4, 6}) {
        geometry.vertices.push_back(
            {x + radius * std::cos(angle), height(x, z) + rise, z + radius * std::sin(angle)});
      }
      const uint32_t next = first + (corner + 1) % 4 * 2;
      add_quad(first + 2 * corner, first + 2 * corner + 1, next + 1, next);
    }
  }
  return meshes::BakeTiles(geometry, {}).value();
}

}  // namespace pathfinder::test
