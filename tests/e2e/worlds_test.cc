// Levels, links, barred steps and hexagons on the wire, and the questions of game AI.

#include "google/protobuf/util/message_differencer.h"
#include "tests/e2e/test_service.h"

namespace pathfinder::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// Two floors, joined at both ends of the lower one's wall.
v1::UploadMapRequest Tower() {
  v1::UploadMapRequest upload = DrawnUpload("tower", ".#./...", R"(
      links { id: 4 start { cell {} } end { cell {} level: 1 } cost: 1 two_way: true }
      links { id: 9 start { cell { x: 2 } } end { cell { x: 2 } level: 1 } cost: 1 two_way: true })");
  upload.mutable_grid()->set_height(1);
  upload.mutable_grid()->set_levels(2);
  return upload;
}

v1::EditMapRequest TowerEdit(const std::string& text) {
  return Proto<v1::EditMapRequest>("map_id: 'tower' " + text);
}

TEST(Worlds, EveryQuestionCrossesLevels) {
  const TestService service;
  const v1::MapInfo info = service.Ok(Tower()).map();
  EXPECT_EQ(info.kind(), v1::MAP_KIND_GRID);
  EXPECT_EQ(info.levels(), 2);
  EXPECT_EQ(info.link_count(), 2);

  const v1::Path path = service.Ok(FindRequest("tower", {0, 0}, {2, 0})).path();
  EXPECT_EQ(path.cost(), 4);
  EXPECT_EQ(CellsOf(path), "0,0 0,0 1,0 2,0 2,0");
  EXPECT_THAT(path.levels(), ElementsAre(0, 1, 1, 1, 0));
  EXPECT_THAT(path.link_ids(), ElementsAre(4, 9));
  EXPECT_THAT(path.link_steps(), ElementsAre(0, 3));

  auto check = Proto<v1::CheckPathRequest>("map_id: 'tower' step_by_step: true");
  *check.mutable_path() = path;
  EXPECT_EQ(service.Ok(check).cost(), 4);
  MergeText("avoid { x: 1 width: 1 height: 1 level: 1 }", check);
  const auto blocked = service.Ok(check);
  EXPECT_EQ(blocked.blocked_segment(), 1);
  EXPECT_EQ(blocked.blocked_level(), 1);

  const auto range =
      service.Ok(Proto<v1::GetReachableRequest>("map_id: 'tower' start { cell {} } max_cost: 2"));
  EXPECT_THAT(range.levels(), ElementsAre(0, 1, 1));
  auto flow = Proto<v1::GetFlowFieldRequest>("map_id: 'tower' goals { cell { x: 2 } }");
  EXPECT_EQ(service.Ok(flow).directions(), "\x09\xff\x08");
  EXPECT_THAT(service.Ok(flow).link_ids(), ElementsAre(4));
  MergeText("region { x: 1 width: 2 height: 1 level: 1 }", flow);
  EXPECT_EQ(service.Ok(flow).directions(), std::string("\x00\x09", 2));
  EXPECT_THAT(service.Ok(flow).link_ids(), ElementsAre(9));
}

TEST(Worlds, ADownloadIsWhatWasUploaded) {
  const TestService service;
  for (int layout = v1::LAYOUT_HEX_ODD_ROWS; layout <= v1::LAYOUT_HEX_EVEN_COLUMNS; ++layout) {
    v1::UploadMapRequest upload = Tower();
    v1::Grid& grid = *upload.mutable_grid();
    grid.clear_movement();
    MergeText("barred: 'abcdef' frame { cell_size: 14 y_scale: 0.75 }", grid);
    grid.set_layout(static_cast<v1::Layout>(layout));
    service.Ok(upload);
    const v1::Grid downloaded = service.Ok(GetRequest("tower", "include_data: true")).grid();
    EXPECT_TRUE(google::protobuf::util::MessageDifferencer::Equals(downloaded, grid))
        << downloaded.DebugString();
  }
}

TEST(Worlds, EditsChangeLinksAndStepsAndKeepRoutesForTheirOwnMovement) {
  const TestService service;
  service.Ok(Tower());
  const std::string lock =
      "edits { put_link { id: 9 start { cell { x: 2 } level: 1 } end { cell { x: 2 } } cost: 1 "
      "terrain: 7 } } ";
  const std::string route = "keep_connected { start { cell {} } goal { cell { x: 2 } } ";
  EXPECT_THAT(
      service.Try(TowerEdit(lock + route + "movement { terrain { terrain: 7 blocked: true } } }")),
      FailsWith(Code::kFailedPrecondition, "keep_connected[0]"));
  service.Ok(TowerEdit(lock + route + "}"));
  EXPECT_EQ(service.Ok(FindRequest("tower", {0, 0}, {2, 0})).path().cost(), 10);

  service.Ok(TowerEdit("edits { region { width: 1 height: 1 level: 1 } barred: '\\001' }"));
  EXPECT_EQ(service.Ok(FindRequest("tower", {0, 0}, {2, 0})).outcome(), v1::OUTCOME_NO_PATH);
  EXPECT_EQ(service.Ok(TowerEdit("edits { remove_link: 4 }")).map().link_count(), 1);
  EXPECT_EQ(service.Ok(v1::ListMapsRequest()).maps(0).link_count(), 1);
}

TEST(Worlds, BadInputNamesItsFieldAndChangesNothing) {
  const TestService service;
  const uint64_t version = service.Ok(Tower()).map().version();
  const auto upload = [&](const std::string& more) {
    v1::UploadMapRequest request = Tower();
    MergeText(more, *request.mutable_grid());
    return service.Try(request);
  };
  EXPECT_THAT(upload("links { id: 1 start { cell {} } }"),
              IsRefused("grid.links[2].end is missing"));
  EXPECT_THAT(upload("links { id: 1 start { cell { x: 3 } } end { cell {} } }"),
              IsRefused("grid.links[2].start"));
  EXPECT_THAT(upload("links { id: 4 start { cell {} } end { cell {} } }"),
              IsRefused("grid.links[2].id"));
  EXPECT_THAT(upload("barred: 'abc'"), IsRefused("grid.barred"));
  EXPECT_THAT(upload("layout: 9"), IsRefused("grid.layout"));
  EXPECT_THAT(upload("layout: LAYOUT_HEX_ODD_ROWS"), IsRefused("movement.diagonals"));
  EXPECT_THAT(service.Try(TowerEdit("edits { remove_link: 4 } edits { remove_link: 4 }")),
              IsRefused("edits[1].remove_link"));
  EXPECT_THAT(service.Try(TowerEdit("edits { remove_link: 4 region {} }")),
              IsRefused("edits[0].region"));
  EXPECT_THAT(service.Try(TowerEdit("edits { terrain: 1 region { width: 1 height: 1 level: 2 } }")),
              IsRefused("edits[0].region.level"));
  EXPECT_THAT(service.Try(FindRequest("tower", {}, {}, "penalties { cost: 1 }")),
              IsRefused("penalties[0].region"));
  EXPECT_THAT(service.Try(FindRequest("tower", {}, {}, "penalties { region {} cost: -1 }")),
              IsRefused("penalties[0].cost"));
  EXPECT_THAT(service.Try(Proto<v1::CheckPathRequest>("map_id: 'tower' path { x: [0, 1] y: 0 }")),
              IsRefused("path.y"));
  EXPECT_EQ(service.Ok(GetRequest("tower")).map().version(), version);
}

TEST(Worlds, AnArcherAndItsTargetGetTheirOptions) {
  const TestService service;
  service.Ok(DrawnUpload("yard", "...../.###./....."));
  const auto find = [&](const std::string& more) {
    return service.Ok(FindRequest("yard", {2, 0}, {2, 2}, more));
  };
  EXPECT_EQ(find("goal_radius: 2 goal_sight: true").path().cost(), 4);
  EXPECT_EQ(find("goal_radius: 2 goal_sight: true sight { terrain { terrain: 1 cost: 1 } }")
                .path()
                .cost(),
            0);
  EXPECT_EQ(find("goal_radius: 3 goal_min_radius: 2.1").path().cost(), 1);
  EXPECT_EQ(find("flee_radius: 2.5").path().cost(), 2);
  EXPECT_THAT(find("max_cost: 3 explain: true").explanation(), HasSubstr("Without max_cost"));
  EXPECT_EQ(find("max_cost: 3").explanation(), "");
}

TEST(Batch, AsksEveryQuestionAsItsOwnCallWould) {
  const TestService service;
  service.Ok(Tower());
  const std::string common = "map_id: 'tower' ";
  const std::string from = common + "start { cell {} } ";
  const auto batch = Proto<v1::BatchRequest>(absl::StrCat(
      "queries { find_path {", from, "goal { cell { x: 2 } } } }", "queries { check_path {", common,
      "waypoints { cell {} } waypoints { cell { x: 2 } } } }", "queries { get_cost_matrix {",
      common, "sources { cell {} } targets { cell { x: 2 } } } }", "queries { get_reachable {",
      from, "max_cost: 2 } }", "queries { get_flow_field {", common, "goals { cell {} } } }",
      "queries { get_random_places {", from, "count: 9 seed: 3 } }",
      "queries {} queries { get_reachable { map_id: 'gone' } }"));
  const auto reply = service.Ok(batch);
  ASSERT_EQ(reply.answers_size(), 8);
  const auto expect_same = [&](const auto& answer, const auto& request) {
    EXPECT_EQ(answer.SerializeAsString(), service.Ok(request).SerializeAsString());
  };
  EXPECT_EQ(reply.answers(0).find_path().path().cost(), 4);
  expect_same(reply.answers(1).check_path(), batch.queries(1).check_path());
  expect_same(reply.answers(2).get_cost_matrix(), batch.queries(2).get_cost_matrix());
  expect_same(reply.answers(3).get_reachable(), batch.queries(3).get_reachable());
  expect_same(reply.answers(4).get_flow_field(), batch.queries(4).get_flow_field());
  expect_same(reply.answers(5).get_random_places(), batch.queries(5).get_random_places());
  EXPECT_EQ(reply.answers(5).get_random_places().places_size(), 9);
  EXPECT_EQ(reply.answers(6).error().code(), static_cast<int>(Code::kInvalidArgument));
  EXPECT_EQ(reply.answers(7).error().code(), static_cast<int>(Code::kNotFound));
}

TEST(Batch, FailedQueriesTakeNoRoomInTheReply) {
  const TestService service;
  service.Ok(CellsUpload("m", 1024, 1024, std::string(1 << 20, '\0')));
  v1::BatchRequest batch;
  for (int i = 0; i < 200; ++i)
    MergeText("queries { get_flow_field { map_id: 'm' goals { cell { x: -1 } } } }", batch);
  EXPECT_THAT(service.Ok(batch).answers(199).error().message(), HasSubstr("goals[0]"));
}

TEST(Batch, AddsItsAvoidAndPenaltiesToEachQuerys) {
  const TestService service;
  service.Ok(DrawnUpload("m", ".../.../..."));
  v1::BatchRequest batch = Proto<v1::BatchRequest>(
      "avoid { x: 1 width: 1 height: 1 } penalties { region { x: 1 y: 1 width: 1 height: 1 } cost: "
      "0.5 }");
  *batch.add_queries()->mutable_find_path() = FindRequest("m", {0, 0}, {2, 0});
  *batch.add_queries()->mutable_find_path() = FindRequest(
      "m", {0, 0}, {2, 0}, "penalties { region { x: 1 y: 1 width: 1 height: 1 } cost: 1 }");
  *batch.add_queries()->mutable_find_path() =
      FindRequest("m", {0, 0}, {2, 0}, "avoid { x: 1 y: 1 width: 1 height: 1 }");
  std::vector<double> costs;
  const auto reply = service.Ok(batch);
  for (const v1::Answer& answer : reply.answers())
    costs.push_back(answer.find_path().path().cost());
  EXPECT_THAT(costs, ElementsAre(4.5, 5.5, 6));
  MergeText("time_limit {}", batch);
  EXPECT_EQ(service.Ok(batch).answers(2).error().code(), static_cast<int>(Code::kDeadlineExceeded));
}

}  // namespace
}  // namespace pathfinder::test
