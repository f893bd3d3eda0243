// Worlds through edits, forks, compaction, restarts and replicas.

#include <map>
#include <random>

#include "server/engine/core/records/records.h"
#include "server/engine/hex/hex_tiling.h"
#include "server/engine/mesh/mesh_map.h"
#include "tests/server/catalog/catalog_fixture.h"
#include "tests/support/graph_oracle.h"

namespace pathfinder::test {
namespace {

constexpr int kWorldSide = 40;
constexpr uint32_t kWorldLevels = 3;

MapHandle EmptyWorld(const Tiling& tiling, const std::shared_ptr<MemoryMeter>& meter = nullptr) {
  const std::string cells(size_t{kWorldSide} * kWorldSide * kWorldLevels, '\0');
  return GridMap::Create(tiling,
                         {{.width = kWorldSide,
                           .height = kWorldSide,
                           .frame = {},
                           .movement = {},
                           .levels = kWorldLevels},
                          cells},
                         meter)
      .value();
}

Location AnyPlace(std::mt19937& random) {
  return {Cell{Between(random, 0, kWorldSide - 1), Between(random, 0, kWorldSide - 1)},
          static_cast<uint32_t>(Between(random, 0, kWorldLevels - 1))};
}

Edit AnyWorldEdit(std::mt19937& random, const MapHandle& world) {
  const Location place = AnyPlace(random);
  const Rect cell = {std::get<Cell>(place).x, std::get<Cell>(place).y, 1, 1, place.level};
  const std::vector<Link> links = GridOf(world).LinkList();
  const int choice = Between(random, 0, 4);
  if (choice == 0) return {cell, static_cast<uint32_t>(Between(random, 0, 3))};
  if (choice == 1) return {cell, BarredSteps{std::string(1, static_cast<char>(random()))}};
  if (choice == 2 && !links.empty()) return {{}, LinkRemoval{links[random() % links.size()].id}};
  return {{},
          Link{static_cast<uint32_t>(Between(random, 0, 20)), place, AnyPlace(random),
               1.0 * Between(random, 0, 3), 0, OneIn(random, 2)}};
}

class StoredWorlds : public CatalogFixture, public testing::WithParamInterface<std::string> {
 protected:
  StoredWorlds() : CatalogFixture(GetParam()) {
    options.min_log_weight = 0;  // A compaction for every 16 edits or so.
    Restart();
    if (GetParam() == "postgres")
      replica = Catalog::Open(site.Open(), AllMapKinds(), options).value();
  }

  // `expected` is the same edits, made with no store and no index.
  void ExpectServes(Catalog& server, const MapInfo& info, const MapHandle& expected,
                    std::mt19937& random) {
    const auto snapshot = server.Get(info.map_id, info.version).value();
    ASSERT_EQ(snapshot->map->Encode().digest, expected->Encode().digest);
    EXPECT_EQ(Catalog::Describe(*snapshot).shape, expected->shape());
    const MatrixRequest trips = {{}, {AnyPlace(random)}, {AnyPlace(random), AnyPlace(random)}};
    EXPECT_EQ(GetCostMatrix(On(snapshot->map), trips).value(),
              GetCostMatrix(On(expected), trips).value());
  }

  std::unique_ptr<Catalog> replica;
};

INSTANTIATE_TEST_SUITE_P(Kinds, StoredWorlds, testing::Values("memory", "sqlite", "postgres"),
                         [](const auto& kind) { return kind.param; });

TEST_P(StoredWorlds, KeepEveryEditOnEveryServer) {
  std::mt19937 random(1);
  for (const Tiling* tiling : {&SquareTiling(), &HexTiling(Stagger::kEvenColumns)}) {
    std::map<std::string, MapHandle> expected = {{"level", EmptyWorld(*tiling)}};
    ASSERT_OK(catalog->Upload({.map_id = "level", .create = [&](const auto& meter) {
                                 return EmptyWorld(*tiling, meter);
                               }}));
    for (int step = 0; step < 120; ++step) {
      SCOPED_TRACE(step);
      if (step == 30) {
        ASSERT_OK(catalog->Fork({"level", "match", {}}));
        expected["match"] = expected["level"];
      }
      const std::string id = step >= 30 && OneIn(random, 2) ? "match" : "level";
      const std::vector edits = {AnyWorldEdit(random, expected[id])};
      expected[id] = expected[id]->Edited(edits).value();
      Catalog& writer = replica && OneIn(random, 2) ? *replica : *catalog;
      const MapInfo info = writer.Edit({.map_id = id, .edits = edits}, scratch).value();
      if (step % 25 == 24 && GetParam() != "memory") Restart();
      ExpectServes(*catalog, info, expected[id], random);
      if (replica) ExpectServes(*replica, info, expected[id], random);
      if (HasFailure()) return;
    }
    const uint64_t version = catalog->Get("level").value()->version();
    const std::string record = expected["level"]->Encode().bytes;
    const auto same = [&](const auto& meter) { return DecodeMap(record, AllMapKinds(), meter); };
    EXPECT_EQ(catalog->Upload({.map_id = "level", .create = same}).value().version, version);
    ASSERT_OK(catalog->Delete("match"));
  }
}

TEST_P(StoredWorlds, ReplayAWriteThatPassesALimitOnlyPartwayThrough) {
  MeshData floor;
  floor.z_is_up = true;
  floor.x = {0, 400, 0};
  floor.y = {0, 0, 400};
  floor.z = {0, 0, 0};
  floor.corners = {0, 1, 2};
  ASSERT_OK(
      catalog->Upload({.map_id = "floor", .create = std::bind_front(MeshMap::Create, floor)}));
  std::vector<Edit> edits;
  for (uint32_t id = 0; id < 160; id += 2) {
    const double at = 2 + id;
    edits.push_back({{}, Obstacle{id, {{at, 1}, {at + 1, 1}, {at, 190}}}});
    edits.push_back({{}, Obstacle{id + 1, {{1, at}, {190, at}, {1, at + 1}}}});
  }
  ASSERT_EQ(Apply({.map_id = "floor", .edits = edits}).status().code(), Code::kInvalidArgument);
  for (uint32_t id = 0; id < 160; ++id) edits.push_back({{}, ObstacleRemoval{id}});
  const MapInfo info = Apply({.map_id = "floor", .edits = edits}).value();
  if (GetParam() != "memory") Restart();
  EXPECT_OK(catalog->Get("floor", info.version));
}

TEST_P(StoredWorlds, KeepEveryEditOfAMeshOnEveryServer) {
  std::mt19937 random(1);
  MeshData strip;
  strip.z_is_up = true;
  for (uint32_t vertex = 0; vertex < 22; ++vertex) {
    strip.x.push_back(vertex - vertex % 2);
    strip.y.push_back(vertex % 2 * 6);
    strip.z.push_back(0);
    if (vertex >= 2) strip.corners.insert(strip.corners.end(), {vertex - 2, vertex - 1, vertex});
  }
  const auto any_point = [&] {
    return Point{Between(random, 0, 200) / 10.0, Between(random, 0, 60) / 10.0};
  };
  const auto any_edit = [&](const MeshData& now) -> Edit {
    const auto id = static_cast<uint32_t>(Between(random, 0, 4));
    const Point at = any_point();
    const int choice = Between(random, 0, 4);
    if (choice == 0) return {{}, PolygonChange{4 * id, OneIn(random, 3)}};
    if (choice == 1) return {{}, Link{id, at, any_point(), 3}};
    if (choice == 2 && !now.links.empty()) return {{}, LinkRemoval{now.links[0].id}};
    if (choice == 3 && !now.obstacles.empty()) return {{}, ObstacleRemoval{now.obstacles[0].id}};
    return {{}, Obstacle{id, {at, {at.x + 2, at.y}, {at.x, at.y + 3}}}};
  };
  ASSERT_OK(
      catalog->Upload({.map_id = "level", .create = std::bind_front(MeshMap::Create, strip)}));
  ASSERT_OK(catalog->Fork({"level", "match", {}}));
  const MapHandle first = MeshMap::Create(strip).value();
  std::map<std::string, MapHandle> expected = {{"level", first}, {"match", first}};
  for (int step = 0; step < 60; ++step) {
    SCOPED_TRACE(step);
    const std::string id = OneIn(random, 2) ? "match" : "level";
    const std::vector edits = {any_edit(dynamic_cast<const MeshMap&>(*expected[id]).Data())};
    expected[id] = expected[id]->Edited(edits).value();
    Catalog& writer = replica && OneIn(random, 2) ? *replica : *catalog;
    const MapInfo info = writer.Edit({.map_id = id, .edits = edits}, scratch).value();
    if (step % 25 == 24 && GetParam() != "memory") Restart();
    const MatrixRequest trip = {{}, {any_point()}, {any_point()}};
    const double cost = std::min(GetCostMatrix(On(expected[id]), trip).value()[0], 1e3);
    for (Catalog* server : {catalog.get(), replica.get()}) {
      if (server == nullptr) continue;
      const MapHandle served = server->Get(id, info.version).value()->map;
      ASSERT_EQ(served->Encode().digest, expected[id]->Encode().digest);
      EXPECT_NEAR(std::min(GetCostMatrix(On(served), trip).value()[0], 1e3), cost, 1e-4);
    }
  }
}

TEST_P(StoredWorlds, KeepEveryChangeOfAnEdgeOnEveryServer) {
  std::mt19937 random(1);
  GraphData ring;
  ring.node_count = 12;
  for (NodeId edge = 0; edge < 2 * ring.node_count; ++edge) {
    ring.tails.push_back(edge / 2);
    ring.heads.push_back((edge / 2 + 1 + edge % 2) % ring.node_count);
    ring.costs.push_back(5);
  }
  ASSERT_OK(catalog->Upload({.map_id = "city", .create = Creating(ring)}));
  ASSERT_OK(catalog->Fork({"city", "works", {}}));
  std::map<std::string, GraphData> expected = {{"city", ring}, {"works", ring}};
  for (int step = 0; step < 80; ++step) {
    SCOPED_TRACE(step);
    const std::string id = OneIn(random, 2) ? "city" : "works";
    EdgeChange change = {static_cast<uint32_t>(random() % ring.tails.size()), std::nullopt,
                         OneIn(random, 4)};
    if (!change.closed && !OneIn(random, 3)) change.cost = Between(random, 0, 9);
    ApplyTo(expected[id], change);
    const MapInfo info = catalog->Edit({.map_id = id, .edits = {{{}, change}}}, scratch).value();
    if (step % 25 == 24 && GetParam() != "memory") Restart();
    // The replica looks seldom, so that it misses edits that are compacted away.
    Catalog& reader = replica && step % 20 >= 18 ? *replica : *catalog;
    const MapHandle map = reader.Get(id, info.version).value()->map;
    ASSERT_EQ(map->Encode().digest, MapOf(expected[id])->Encode().digest);
    const PathRequest trip = Between(0U, 11U);
    ASSERT_OK(Judge(expected[id], trip, FindPath(On(map), trip).value()));
  }
  const uint64_t version = catalog->Get("city").value()->version();
  EXPECT_EQ(
      catalog->Upload({.map_id = "city", .create = Creating(expected["city"])}).value().version,
      version);
}

class RacingLinks : public CatalogFixture {
 protected:
  RacingLinks() : CatalogFixture("postgres") {}
};

TEST_F(RacingLinks, AreValidatedOnTheVersionThatTheyChange) {
  const auto other = Catalog::Open(site.Open(), AllMapKinds(), options).value();
  const EditRequest put = {.map_id = "a", .edits = {{{}, Link{7, Cell{0, 0}, Cell{2, 0}}}}};
  const EditRequest removal = {.map_id = "a", .edits = {{{}, LinkRemoval{7}}}};
  const auto after_the_others_removal = [&](const EditRequest& request) {
    hook = [&, done = false](const std::string& statement) mutable {
      if (!absl::StartsWith(statement, "BEGIN") || std::exchange(done, true))
        return absl::OkStatus();
      Scratch its_scratch;
      return other->Edit(removal, its_scratch).status();
    };
    return Apply(request);
  };
  ASSERT_OK(Upload("a", ".#."));
  ASSERT_OK(Apply(put));
  ASSERT_OK(after_the_others_removal(put));
  EXPECT_EQ(other->List(0, "").value().maps.at(0).shape.link_count, 1);
  EXPECT_THAT(after_the_others_removal(removal), IsRefused("remove_link"));
  EXPECT_EQ(Cost("a", Cell{0, 0}, Cell{2, 0}), kInfinity);
}

}  // namespace
}  // namespace pathfinder::test
