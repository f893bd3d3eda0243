// Navigation meshes on the wire.

#include "google/protobuf/util/message_differencer.h"
#include "tests/e2e/test_service.h"

namespace pathfinder::test {
namespace {

// Three squares in an L, and over the gap beside them a fourth, one floor up. y is up.
v1::UploadMapRequest Yard() {
  return Proto<v1::UploadMapRequest>(R"(
      map_id: "yard"
      mesh {
        x: [0, 4, 8, 0, 4, 8, 4, 8, 0, 3, 3, 0]
        y: [0, 0, 0, 0, 0, 0, 0, 0, 5, 5, 5, 5]
        z: [0, 0, 0, 4, 4, 4, 8, 8, 5, 5, 8, 8]
        corners: [0, 1, 4, 3, 1, 2, 5, 4, 4, 5, 7, 6, 8, 9, 10, 11]
        corner_counts: [4, 4, 4, 4]
        terrain: "\0\0\0\7"
        links { id: 3 start { point { x: 1 y: 5 z: 5 } } end { point { x: 1 z: 4 } } cost: 2 }
        movement { terrain { terrain: 7 cost: 1 } }
        up: UP_Y
        snap_height: 1
        obstacles { id: 9 outline [{ x: 7 }, { x: 8 }, { x: 8 z: 1 }] bottom: -1 top: 1 }
      })");
}

v1::FindPathRequest RoundTheCorner(const std::string& map_id, const std::string& more = "") {
  return Proto<v1::FindPathRequest>(
      "map_id: '" + map_id + "' start { point { z: 1 } } goal { point { x: 7 z: 8 } } " + more);
}

TEST(Meshes, ADownloadIsWhatWasUploaded) {
  const TestService service;
  const v1::MapInfo info = service.Ok(Yard()).map();
  EXPECT_EQ(info.kind(), v1::MAP_KIND_MESH);
  EXPECT_EQ(info.polygon_count(), 4);
  EXPECT_EQ(info.link_count(), 1);
  const v1::Mesh mesh = service.Ok(GetRequest("yard", "include_data: true")).mesh();
  EXPECT_TRUE(google::protobuf::util::MessageDifferencer::Equals(mesh, Yard().mesh()))
      << mesh.DebugString();
}

TEST(Meshes, EveryQuestionIsAnsweredAloneAndInABatch) {
  const TestService service;
  service.Ok(Yard());
  ASSERT_OK(service.client.AwaitIndexed("yard"));
  const v1::FindPathResponse found = service.Ok(RoundTheCorner("yard"));
  EXPECT_EQ(found.stats().method(), "hubs");
  EXPECT_EQ(found.path().cost(), 10);
  EXPECT_THAT(found.path().world_x(), testing::ElementsAre(0, 4, 7));
  EXPECT_THAT(found.path().world_y(), testing::ElementsAre(0, 0, 0));
  EXPECT_THAT(found.path().world_z(), testing::ElementsAre(1, 4, 8));
  EXPECT_THAT(found.path().polygons(), testing::ElementsAre(0, 2, 2));
  auto check = Proto<v1::CheckPathRequest>("map_id: 'yard'");
  *check.mutable_path() = found.path();
  EXPECT_TRUE(service.Ok(check).clear());

  const v1::BatchResponse batch = service.Ok(Proto<v1::BatchRequest>(R"(
      queries { check_path { map_id: "yard" waypoints [{ point { x: 2 z: 2 } }, { point { x: 2 z: 7 } }] } }
      queries { get_cost_matrix { map_id: "yard" sources { point { x: 1 y: 5 z: 8 } } targets { point { x: 1 } } } }
      queries { get_random_places { map_id: "yard" start { point { y: 5 z: 8 } } max_cost: 1 count: 1 } }
      queries { get_reachable { map_id: "yard" start { point {} } max_cost: 1 } })"));
  EXPECT_EQ(batch.answers(0).check_path().blocked_point().z(), 4);
  EXPECT_THAT(batch.answers(1).get_cost_matrix().costs(), testing::ElementsAre(9));
  EXPECT_EQ(batch.answers(2).get_random_places().places(0).point().y(), 5);
  EXPECT_THAT(batch.answers(3).error().message(), testing::HasSubstr("which is a mesh"));
}

TEST(Meshes, AForkIsEditedAloneAndKeepsItsRoutes) {
  const TestService service;
  service.Ok(Yard());
  service.Ok(ForkRequestOf("yard", "match"));
  const auto edit = [](const std::string& text) {
    return Proto<v1::EditMapRequest>("map_id: 'match' " + text);
  };
  const std::string route =
      "keep_connected { start { point { z: 1 } } goal { point { x: 7 z: 8 } } }";
  const std::string door = "edits { polygon { polygon: 1 terrain: 1 } } ";
  EXPECT_THAT(service.Try(edit(door + route)), FailsWith(Code::kFailedPrecondition, "no path"));
  service.Ok(
      edit("edits { put_obstacle { id: 1 outline [{ x: 4 z: 4 }, { x: 4 z: 1 }, "
           "{ x: 7 z: 1 }, { x: 7 z: 4 }] top: 1 } } " +
           route));
  EXPECT_EQ(service.Ok(RoundTheCorner("match")).path().cost(), 14);
  EXPECT_EQ(service.Ok(RoundTheCorner("yard")).path().cost(), 10);
  service.Ok(edit("edits { remove_obstacle: 1 }"));
  EXPECT_EQ(service.Ok(RoundTheCorner("match")).path().cost(), 10);
  service.Ok(edit(door));
  EXPECT_EQ(service.Ok(RoundTheCorner("match")).outcome(), v1::OUTCOME_NO_PATH);
}

TEST(Meshes, WhatBelongsToAnotherKindIsRefusedByName) {
  const TestService service;
  service.Ok(Yard());
  service.Ok(DrawnUpload("grid", ".."));
  service.Ok(Proto<v1::UploadMapRequest>("map_id: 'graph' graph { node_count: 1 x: 0 y: 0 }"));
  EXPECT_THAT(service.Try(RoundTheCorner("yard", "avoid { width: 1 height: 1 }")),
              IsRefused("avoid"));
  EXPECT_THAT(service.Try(CellEdit("yard", {{0, 0}}, 1)), IsRefused("edits[0].terrain"));
  for (const std::string id : {"grid", "graph"}) {
    EXPECT_THAT(service.Try(RoundTheCorner(id)), IsRefused("start.point.z is 1"));
    EXPECT_THAT(
        service.Try(Proto<v1::EditMapRequest>("map_id: '" + id + "' edits { remove_obstacle: 1 }")),
        IsRefused("edits[0].remove_obstacle is not supported"));
  }
  EXPECT_THAT(service.Try(DrawnUpload("raised", "..", "frame { origin { z: 2 } }")),
              IsRefused("grid.frame.origin.z"));
}

}  // namespace
}  // namespace pathfinder::test
