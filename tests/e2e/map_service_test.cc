#include "absl/time/clock.h"
#include "tests/e2e/test_service.h"

namespace pathfinder::test {
namespace {

TEST(MapService, ReturnsWhatWasUploaded) {
  const TestService service;
  const auto grid = DrawnUpload("grid", ".#3/2..", R"(
      frame { cell_size: 0.5 origin { x: 1 y: -2 } yaw: 0.25 }
      movement { diagonals: DIAGONALS_ALWAYS straight_cost: 10 diagonal_cost: 14 agent_radius: 0.1
                 terrain { terrain: 3 blocked: true } terrain { terrain: 2 cost: 0.5 } })");
  const auto graph = Proto<v1::UploadMapRequest>(R"(map_id: "graph" graph {
      node_count: 2 x: [7, 8] y: [43, 44] tails: [0, 1] heads: [1, 0] costs: [0, 2.5]
      geographic: true no_turn_from: 0 no_turn_to: 1 })");
  const v1::MapInfo info = service.Ok(grid).map();
  service.Ok(graph);
  EXPECT_EQ(info.width(), 3);
  EXPECT_EQ(info.height(), 2);
  EXPECT_GT(info.memory_bytes(), 0);
  EXPECT_FALSE(info.has_expire_time());
  EXPECT_OK(service.client.AwaitIndexed("grid"));

  EXPECT_FALSE(service.Ok(GetRequest("grid")).has_grid());
  EXPECT_EQ(service.Ok(GetRequest("grid", "include_data: true")).grid().DebugString(),
            grid.grid().DebugString());
  EXPECT_EQ(service.Ok(GetRequest("graph", "include_data: true")).graph().DebugString(),
            graph.graph().DebugString());
}

TEST(MapService, ListsInPagesAndDeletes) {
  const TestService service;
  for (const char* id : {"c", "a", "b", "d"}) service.Ok(DrawnUpload(id, "."));
  service.Ok(DeleteRequest("b"));
  EXPECT_THAT(service.Try(DeleteRequest("b")), FailsWith(Code::kNotFound, "b"));
  EXPECT_THAT(service.Try(FindRequest("b", {}, {})), FailsWith(Code::kNotFound, "b"));

  std::string pages;
  auto request = Proto<v1::ListMapsRequest>("page_size: 2");
  do {
    const auto page = service.Ok(request);
    for (const v1::MapInfo& map : page.maps()) pages += map.map_id();
    pages += "/";
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  EXPECT_EQ(pages, "ac/d/");
}

TEST(MapService, ChecksVersions) {
  const TestService service;
  auto upload = DrawnUpload("m", "..");
  upload.set_expected_version(0);
  const uint64_t version = service.Ok(upload).map().version();
  EXPECT_EQ(service.Try(upload).code(), Code::kAborted);
  EXPECT_EQ(service.Try(CellEdit("m", {{0, 0}}, 2, "expected_version: 999")).code(),
            Code::kAborted);

  EXPECT_OK(service.Try(FindRequest("m", {}, {}, absl::StrCat("min_version: ", version))));
  EXPECT_EQ(service.Try(FindRequest("m", {}, {}, "min_version: 999")).code(), Code::kUnavailable);
  EXPECT_EQ(service.Try(GetRequest("m", "min_version: 999")).code(), Code::kUnavailable);
}

TEST(MapService, AnEditIsSeenAtOnceAndARetryAppliesNothing) {
  const TestService service;
  service.Ok(DrawnUpload("m", ".#."));
  const auto open = CellEdit("m", {{1, 0}}, 0, "request_id: 'door'");
  const uint64_t opened = service.Ok(open).map().version();
  EXPECT_EQ(service.Ok(FindRequest("m", {0, 0}, {2, 0})).path().cost(), 2);

  service.Ok(Proto<v1::EditMapRequest>(
      R"(map_id: "m" edits { region { x: 1 width: 2 height: 1 } cells: "\3\4" })"));
  EXPECT_EQ(service.Ok(open).map().version(), opened);
  EXPECT_EQ(service.Ok(FindRequest("m", {0, 0}, {2, 0})).path().cost(), 7);
}

TEST(MapService, RefusesToWallOffTheExit) {
  const TestService service;
  const uint64_t version = service.Ok(DrawnUpload("m", ".../.#.")).map().version();
  const std::string keep = "keep_connected { start { cell {} } goal { cell { x: 2 } } }";
  EXPECT_EQ(service.Try(CellEdit("m", {{1, 0}}, 1, keep)).code(), Code::kFailedPrecondition);
  EXPECT_EQ(service.Ok(GetRequest("m")).map().version(), version);
  EXPECT_OK(service.Try(CellEdit("m", {{0, 1}}, 1, keep)));
}

TEST(MapService, ForksAndExpires) {
  const TestService service;
  const std::string content_id = service.Ok(DrawnUpload("", "...")).map().map_id();
  EXPECT_THAT(content_id, ::testing::StartsWith("content:"));
  auto fork = ForkRequestOf(content_id, "match");
  fork.mutable_ttl()->set_seconds(3600);
  EXPECT_NEAR(service.Ok(fork).map().expire_time().seconds(),
              absl::ToUnixSeconds(absl::Now()) + 3600, 120);
  EXPECT_EQ(service.Try(fork).code(), Code::kAlreadyExists);

  auto brief = DrawnUpload("brief", ".");
  brief.mutable_ttl()->set_nanos(20'000'000);
  service.Ok(brief);
  Eventually("the map expires", [&] { return absl::IsNotFound(service.Try(GetRequest("brief"))); });
}

TEST(MapService, EnforcesQuotas) {
  const TestService service({"--max-maps", "2", "--cache-mb", "1"});
  EXPECT_EQ(service.Try(RoughUpload("large", 2048)).code(), Code::kResourceExhausted);
  service.Ok(DrawnUpload("a", "."));
  service.Ok(DrawnUpload("b", "."));
  EXPECT_EQ(service.Try(DrawnUpload("c", ".")).code(), Code::kResourceExhausted);
}

}  // namespace

}  // namespace pathfinder::test
