// Paths across levels beside Boost's Dijkstra, and among hexagons beside its A*.

#include "absl/strings/str_format.h"
#include "tests/bench/boost_baseline.h"
#include "tests/bench/engine/measure.h"
#include "tests/bench/engine/sections.h"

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

// An open cell with another to its right.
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

void BenchLevels() {
  constexpr size_t kTrips = 500;
  constexpr size_t kStride = 10;
  std::mt19937 random(1);
  const PlainGrid world = ZonesAndWarps(random);
  const MapHandle fresh = MapOf(world);
  MapHandle indexed = fresh;
  const double build = ColdSeconds([&] { indexed = Indexed(fresh); });
  std::vector<PathRequest> requests;
  std::vector<PathRequest> sample;
  while (requests.size() < kTrips) {
    const Site start = OpenSiteOn(random, world, Between(random, 0, kZones - 1));
    const Site goal = OpenSiteOn(random, world, Between(random, 0, kZones - 1));
    const PathRequest request = Between(start.location(), goal.location());
    // Boost would search the whole world to learn what the engine's regions know.
    if (start.level == goal.level || !FindPath(On(indexed), request).value().path) continue;
    if (requests.size() % kStride == 0) sample.push_back(request);
    requests.push_back(request);
  }
  BoostBaseline baseline(world);
  const Timing boost = TimeQueries(sample.size(), 1, [&](size_t i) {
    return baseline.Dijkstra(SiteOf(sample[i].start), SiteOf(sample[i].goals[0]));
  });
  const Timing unindexed = TimeEngine(fresh, sample);
  const Timing best = TimeEngine(indexed, requests, kStride);
  // Any penalty sets the table of walks aside. This one is on a wall, so no cost changes.
  for (PathRequest& request : sample)
    request.traveller.penalties = {{{kZoneSide - 1, kZoneSide - 1, 1, 1}, 1}};
  const Timing by_landmarks = TimeEngine(indexed, sample);
  const double open_cells = GridOf(fresh).CountOf(0);
  absl::PrintF(
      "%d levels, %.0f open cells, %d links: Boost %.0f us, no index %.1fx, landmarks alone %.1fx, "
      "indexed %.0f us, "
      "expanded %.0f, build %.0f ms\n",
      kZones, open_cells, world.links.size(), boost.seconds * 1e6, Speedup(unindexed, boost),
      Speedup(by_landmarks, boost), best.seconds * 1e6, best.expanded, build * 1e3);
  ReportAtLeast("Across levels, indexed, over Boost's Dijkstra", Speedup(best, boost), 30);
  ReportAtMost("Its index's bytes for each open cell",
               (indexed->memory_bytes() - GridOf(indexed).memory_bytes()) / open_cells, 96);
}

void BenchHexagons() {
  std::vector<double> speedups;
  for (const char* name :
       {"brc202d", "Aftershock", "AR0011SR", "maze512-8-0", "16room_000", "random512-10-0"}) {
    std::optional<Workload> workload = LoadMovingAi(name);
    if (!workload) return;
    workload->grid.hexagons = static_cast<Stagger>(speedups.size() % 4);
    const Timing boost = TimeBoost(*workload);
    const MapHandle fresh = MapOf(workload->grid);
    const Timing unindexed = TimeEngine(fresh, RequestsFor(workload->Sample()));
    const Timing best = TimeEngine(Indexed(fresh), RequestsFor(workload->trips), workload->stride);
    speedups.push_back(Speedup(best, boost));
    absl::PrintF("%-16s Boost %6.0f us, no index %4.1fx, indexed %5.1fx, %6.1f us, expanded %.0f\n",
                 name, boost.seconds * 1e6, Speedup(unindexed, boost), speedups.back(),
                 best.seconds * 1e6, best.expanded);
  }
  ReportAtLeast("Hexagons, indexed, over Boost's A*, geometric mean", GeometricMean(speedups), 15);
}

}  // namespace

void BenchWorlds() {
  BenchLevels();
  BenchHexagons();
}

}  // namespace pathfinder::test
