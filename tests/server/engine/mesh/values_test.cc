// Validation, the stored form, and what versions of a mesh share.

#include <cmath>
#include <functional>

#include "server/engine/core/records/records.h"
#include "server/engine/mesh/values/plane.h"
#include "tests/server/engine/mesh/asking.h"

namespace pathfinder::test {
namespace {

TEST(MeshValues, OrientationIsExactWhereDoublesAreNot) {
  for (int i = -8; i <= 8; ++i) {
    for (int j = -8; j <= 8; ++j) {
      const mesh::Vec2 near = {0.5 + i * 0x1p-53, 0.5 + j * 0x1p-53};
      EXPECT_EQ(mesh::Orient(near, {12, 12}, {24, 24}), (j > i) - (j < i));
    }
  }
}

TEST(MeshValues, BadUploadsAreRefusedByNumber) {
  const auto created = [](const std::function<void(MeshData&)>& spoil) {
    MeshData data = DrawnMesh({"..."});
    spoil(data);
    return MeshMap::Create(data);
  };
  EXPECT_THAT(created([](MeshData& d) { d.x[6] = 2.2, d.y[6] = 0.8; }),
              IsRefused("polygon 2 is not convex"));
  EXPECT_THAT(created([](MeshData& d) { std::swap(d.corners[4], d.corners[5]); }),
              IsRefused("polygon 1 is not convex"));
  EXPECT_THAT(created([](MeshData& d) { d.corners[5] = 8; }),
              IsRefused("mesh.corners[5], a vertex of polygon 1, is 8"));
  EXPECT_THAT(created([](MeshData& d) { d.z[3] = kInfinity; }),
              IsRefused("mesh.z[3], of vertex 3, is inf"));
  EXPECT_THAT(created([](MeshData& d) { d.y.pop_back(); }), IsRefused("mesh.y has 7 items"));
  EXPECT_THAT(created([](MeshData& d) { d.corner_counts[1] = 2; }), IsRefused("corner_counts[1]"));
  EXPECT_THAT(created([](MeshData& d) { d.corners.pop_back(); }), IsRefused("12, the sum"));
  EXPECT_THAT(created([](MeshData& d) { d.terrain = "a"; }), IsRefused("mesh.terrain has 1"));
  EXPECT_THAT(created([](MeshData& d) { d.snap_height = -1; }), IsRefused("snap_height"));
  EXPECT_THAT(created([](MeshData& d) { d.movement.agent = AgentSize{2}; }),
              IsRefused("agent_size"));
  EXPECT_THAT(created([](MeshData& d) { d.links.resize(2, {4, Point(), Point()}); }),
              IsRefused("mesh.links[1].id is 4"));
  EXPECT_THAT(created([](MeshData& d) { d.links = {{4, Point(), Cell()}}; }),
              IsRefused("mesh.links[0].end is a cell"));
  EXPECT_THAT(created([](MeshData& d) { d = {}; }), IsRefused("mesh.x has 0"));
  const MeshData star = MeshBuilder().Add({{0, 3}, {2, -3}, {-3, 1}, {3, 1}, {-2, -3}}).data();
  EXPECT_THAT(MeshMap::Create(star), IsRefused("polygon 0 is not convex"));
}

TEST(MeshValues, ShallowDentsThatAddUpAreRefused) {
  std::vector<Point> crescent;
  for (int i = -20; i <= 20; ++i) crescent.push_back({1e5 + i, 1e5 - i * i / 40.0});
  crescent.insert(crescent.end(), {{1e5 + 20, 1e5 + 9}, {1e5 - 20, 1e5 + 9}});
  EXPECT_THAT(MeshMap::Create(MeshBuilder().Add(crescent).data()), IsRefused("not convex"));
}

TEST(MeshValues, InputThatWouldTakeQuadraticWorkIsRefused) {
  MeshBuilder fan;
  MeshBuilder slivers;
  for (int i = 1; i <= 1001; ++i) fan.Add({{0, 0}, {1.0 * i, 1}, {i + 1.0, 1}});
  for (int i = 1; i <= 300; ++i) {
    slivers.Add({{0, 0}, {1.0 * i, 0}, {i + 1.0, 0}}).Add({{0, 0}, {1.0 * i, 0}, {0, 1, 1.0 * i}});
  }
  EXPECT_THAT(MeshMap::Create(fan.data()), IsRefused("vertex 0 is a corner of more than"));
  EXPECT_THAT(MeshMap::Create(slivers.data()), IsRefused("overlap along one line"));

  MeshData lattice = MeshBuilder().AddBox(0, 0, 300, 300).data();
  for (uint32_t i = 0; i < 300; ++i) {
    lattice.obstacles.push_back(BoxObstacle(2 * i, i, 0, i + 0.1, 300));
    lattice.obstacles.push_back(BoxObstacle(2 * i + 1, 0, i, 300, i + 0.1));
  }
  EXPECT_THAT(MeshMap::Create(lattice), IsRefused("obstacles on polygon 0 cross so often"));
  MeshData field = DrawnMesh(std::vector(101, std::string(101, '.')));
  field.obstacles = {BoxObstacle(1, 0, 0, 101, 101)};
  EXPECT_THAT(MeshMap::Create(field), IsRefused("polygons near mesh.obstacles[0]"));
  field.obstacles.clear();
  for (uint32_t id = 0; id < 70; ++id) field.obstacles.push_back(BoxObstacle(id, 0, 0, 90, 90));
  EXPECT_THAT(MeshMap::Create(field), IsRefused("summed"));
}

TEST(MeshValues, ADentFromRoundingToFloatsIsAccepted) {
  const MapHandle map = MeshOf(
      MeshBuilder().Add({{5000, 0}, {5001, 0.0003}, {5002, 0}, {5002, 2}, {5000, 2}}).data());
  EXPECT_NEAR(Cost(map, {5000, 0}, {5002, 0}), 2 * std::hypot(1, 0.0003), 1e-12);
}

TEST(MeshValues, BadEditsAreRefused) {
  const MapHandle map = MeshOf(DrawnMesh({"..."}));
  const auto edited = [&](decltype(Edit::content) change) {
    return map->Edited(std::vector{Edit{{}, std::move(change)}});
  };
  EXPECT_THAT(edited(PolygonChange{3, 0}), IsRefused("edits[0].polygon.polygon is 3"));
  EXPECT_THAT(edited(PolygonChange{0, 256}), IsRefused("edits[0].polygon.terrain is 256"));
  EXPECT_THAT(edited(ObstacleRemoval{9}), IsRefused("edits[0].remove_obstacle is 9"));
  EXPECT_THAT(edited(LinkRemoval{9}), IsRefused("edits[0].remove_link is 9"));
  EXPECT_THAT(edited(EdgeChange()), IsRefused("edits[0].edge is not supported"));
  EXPECT_THAT(edited(Link{1, Point(), Point(), -1}), IsRefused("edits[0].put_link.cost"));
  EXPECT_THAT(edited(BoxObstacle(1, 0, 0, 1, 0)), IsRefused("outline has no area"));
  EXPECT_THAT(edited(Obstacle{1, {{0, 0}, {2, 0}, {0.5, 0.5}, {0, 2}}}), IsRefused("not convex"));
  EXPECT_THAT(edited(Obstacle{1, {{0, 0}, {2, 0}, {0, 2}}, 1, 0}), IsRefused("top is 0"));
  EXPECT_THAT(edited(Obstacle{1, {{0, 0}, {2, 0}, {0, 1e10}}}), IsRefused("outline[2].y"));
}

TEST(MeshValues, AnEditedMeshIsStoredWholeAndItsEditsCanBeWorkedOut) {
  RandomMesh random(3, 4, {0, 2});
  MeshData data = random.data();
  data.movement = Costing(2, 1.5);
  data.snap_height = 1;
  data.links = {random.AnyLink(1), random.AnyLink(2)};
  data.obstacles = {random.AnyObstacle(1), random.AnyObstacle(2)};
  const MapHandle first = MeshOf(data);
  const std::vector<Edit> edits = {{{}, PolygonChange{5, 9}},
                                   {{}, LinkRemoval{1}},
                                   {{}, data.links[1] = random.AnyLink(2)},
                                   {{}, ObstacleRemoval{2}},
                                   {{}, data.obstacles[1] = random.AnyObstacle(7)}};
  data.terrain[5] = 9;
  data.links.erase(data.links.begin());
  const EncodedMap encoded =
      first->Edited(DecodeEdits(EncodeEdits(edits)).value()).value()->Encode();
  const std::array kinds = {&kMeshKind};
  const MapHandle loaded = DecodeMap(encoded.bytes, kinds, nullptr).value();
  EXPECT_TRUE(dynamic_cast<const MeshMap&>(*loaded).Data() == data);
  EXPECT_EQ(encoded.digest, MeshOf(data)->Encode().digest);
  EXPECT_NE(encoded.digest, first->Encode().digest);
  EXPECT_TRUE(loaded->EditsFrom(*first) == edits);
  EXPECT_FALSE(loaded->EditsFrom(*MeshOf(DrawnMesh({"."}))));
}

TEST(MeshValues, AnEditCostsWhatItChanges) {
  const auto meter = std::make_shared<MemoryMeter>();
  {
    const MapHandle map =
        MeshMap::Create(DrawnMesh(std::vector(150, std::string(150, '.'))), meter).value();
    EXPECT_NEAR(meter->bytes(), map->memory_bytes(), 0.01 * map->memory_bytes());
    const size_t before = meter->bytes();
    MapHandle fork = With(With(map, PolygonChange{7, 1}), BoxObstacle(1, 50.2, 50.2, 52, 52));
    const size_t added = meter->bytes() - before;
    EXPECT_LT(added, before / 25);
    EXPECT_NEAR(fork->memory_bytes() - fork->BytesSharedWith(*map), added, 0.1 * added);
    // An obstacle that keeps moving leaves nothing behind.
    for (int i = 0; i < 300; ++i)
      fork = With(fork, BoxObstacle(1, 50.2 + i % 7 * 0.1, 50.2, 52, 52));
    EXPECT_LT(meter->bytes() - before, 2 * added);
  }
  EXPECT_EQ(meter->bytes(), 0);
}

TEST(MeshValues, AnIndexServesWhileItsRoutesAreStillTheCheapest) {
  const MapHandle plain = MeshOf(DrawnMesh({".....",  //
                                            ".#1#.",  //
                                            "....."}));
  const MapHandle map = Indexed(plain);
  EXPECT_EQ(plain->StatusOf({}).state, IndexState::kMissing);
  EXPECT_EQ(map->StatusOf(Costing(9, 2)).state, IndexState::kComplete);
  EXPECT_EQ(map->StatusOf(Costing(1, 1)).state, IndexState::kMissing);
  EXPECT_LE(map->memory_bytes() - plain->memory_bytes(), plain->StatusOf({}).bytes);
  EXPECT_EQ(map->WithoutIndexes()->memory_bytes(), plain->memory_bytes());

  const MapHandle blocked = With(map, BoxObstacle(1, 0, 1.2, 1, 1.8));
  const auto method = [&](double x) {
    return FindPath(On(blocked), Between(Point{x, 0.5}, Point{x, 2.5}))->method;
  };
  EXPECT_EQ(blocked->StatusOf({}).state, IndexState::kBorrowed);
  EXPECT_EQ(method(3.5), "hubs");
  EXPECT_EQ(method(1.5), "cones");
  const MapHandle opened = With(map, PolygonChange{6, 0});
  EXPECT_EQ(opened->StatusOf({}).state, IndexState::kMissing);
  const MapHandle offered = opened->WithIndex(plain->BuildIndex({}, NeverInterrupt).value());
  EXPECT_EQ(CostOf(FindPath(On(offered), Between(Point{2.5, 0}, Point{2.5, 3})).value()), 3);
}

}  // namespace
}  // namespace pathfinder::test
