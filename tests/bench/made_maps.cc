#include "tests/bench/made_maps.h"

#include <algorithm>
#include <vector>

#include "client/formats/grids/moving_ai.h"

namespace pathfinder::test {
namespace {

constexpr int kZoneSide = 200;
constexpr int kZonesAcross = 14;
constexpr int kZones = 140;
constexpr size_t kWarps = 850;

// Rooms with pillars, each joined to an earlier one by a corridor. The rest is wall.
void DigZone(std::mt19937& random, uint32_t level, PlainGrid& world) {
  const auto fill = [&](const Box& box, uint32_t terrain) {
    world.Apply({{box.left, box.top, static_cast<uint32_t>(box.width()),
                  static_cast<uint32_t>(box.height()), level},
                 terrain});
  };
  const Box zone = {0, 0, Between(random, 150, kZoneSide - 1), Between(random, 150, kZoneSide - 1)};
  const auto somewhere = [&] {
    return Cell{Between(random, 3, zone.right - 4), Between(random, 3, zone.bottom - 4)};
  };
  std::vector<Cell> rooms(Between(random, 10, 25));
  for (Cell& room : rooms) {
    room = somewhere();
    const Cell half = {Between(random, 5, 22), Between(random, 5, 22)};
    fill(Box::Spanning(room - half, room + half).Intersect(zone), 0);
  }
  for (int pillars = 150; pillars > 0; --pillars) {
    fill(Box::Around(somewhere(), Between(random, 0, 2)), 1);
  }
  for (auto room = rooms.begin() + 1; room != rooms.end(); ++room) {
    const Cell nearest = *std::ranges::min_element(
        rooms.begin(), room, {}, [&](Cell other) { return SquaredDistance(*room, other); });
    const Cell corner = {room->x, nearest.y};
    fill(Box::Spanning(*room, corner).Grown(1), 0);
    fill(Box::Spanning(corner, nearest).Grown(1), 0);
  }
}

}  // namespace

Workload RandomField() {
  std::mt19937 random(1);
  Workload field = {"costs 1 to 9", FilledGrid(512, 512), {}, 5};
  for (char& terrain : field.grid.cells) {
    const int cost = Between(random, 1, 9);
    terrain = static_cast<char>(cost == 1 ? 0 : cost);
  }
  for (int i = 0; i < 1000; ++i) {
    field.trips.push_back({RandomCell(random, field.grid), RandomCell(random, field.grid)});
  }
  return field;
}

std::optional<Workload> WeightedKeys() {
  std::optional<Workload> keys = LoadMovingAi("dustwallowkeys");
  if (keys)
    keys->grid.header.movement.terrain = {
        {formats::kSwamp, 3}, {formats::kWater, 5}, {formats::kTrees, 8}};
  return keys;
}

Site OpenSiteOn(std::mt19937& random, const PlainGrid& world, uint32_t level) {
  for (;;) {
    const Cell cell = {Between(random, 0, kZoneSide - 2), Between(random, 0, kZoneSide - 1)};
    if (world.At(cell, level) == 0 && world.At(cell + Cell{1, 0}, level) == 0) return {cell, level};
  }
}

// Most warps lead to a zone next door, and set the traveller down beside the one that leads back.
PlainGrid ZonesAndWarps(std::mt19937& random) {
  PlainGrid world = FilledGrid(kZoneSide, kZoneSide, 1, kZones);
  for (int level = 0; level < kZones; ++level) DigZone(random, level, world);
  const auto add = [&](Site from, Site to) {
    const auto id = static_cast<uint32_t>(world.links.size());
    world.links.push_back({id, from.location(), (to + Cell{1, 0}).location(), 1});
  };
  for (int i = 1; world.links.size() < kWarps; ++i) {
    // The first round joins every zone to an earlier one.
    const bool is_needed = i < kZones;
    const int zone = is_needed ? i : Between(random, 1, kZones - 1);
    int other = zone >= kZonesAcross && OneIn(random, 2) ? zone - kZonesAcross : zone - 1;
    if (OneIn(random, 20)) other = Between(random, 0, zone - 1);
    const Site here = OpenSiteOn(random, world, zone);
    const Site there = OpenSiteOn(random, world, other);
    add(here, there);
    if (is_needed || !OneIn(random, 10)) add(there, here);
  }
  return world;
}

}  // namespace pathfinder::test
