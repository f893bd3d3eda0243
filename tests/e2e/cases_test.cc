// Small inputs with known answers, chosen so that every field of PathService crosses the wire.

#include <cmath>
#include <numbers>

#include "tests/e2e/test_service.h"

namespace pathfinder::test {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

constexpr double kRoot2 = std::numbers::sqrt2;
constexpr char kTextbook[] = "...../.###./...../.###./.....";

struct PathCase {
  std::string kind;
  std::string drawing;
  Xy start;
  Xy goal;
  std::string request;
  double cost = 0;
  v1::Outcome outcome = v1::OUTCOME_FOUND;
  std::string cells{};  // Not checked if empty.
};

std::string Moving(const std::string& rule, const std::string& more = "") {
  return absl::StrCat("movement { diagonals: DIAGONALS_", rule, " ", more, " }");
}

TEST(Cases, OnePath) {
  const std::string gap = "...../...../##.##/...../.....";
  const std::string corridor = "#####/...../#####";
  const std::vector<PathCase> cases = {
      {"textbook", kTextbook, {0, 0}, {4, 4}, "", 8},
      {"10/14",
       kTextbook,
       {0, 0},
       {4, 4},
       Moving("ALWAYS", "straight_cost: 10 diagonal_cost: 14"),
       68},
      {"terrain", ".3./...", {0, 0}, {2, 0}, "", 4},
      {"terrain rule", ".3./...", {0, 0}, {2, 0}, "movement { terrain { terrain: 3 cost: 2 } }", 3},
      {"blocked terrain",
       ".3.",
       {0, 0},
       {2, 0},
       "movement { terrain { terrain: 3 blocked: true } }",
       0,
       v1::OUTCOME_NO_PATH},
      {"x and y", "..../###.", {0, 0}, {3, 1}, "", 4},
      {"start is goal", "...", {1, 0}, {1, 0}, "", 0, v1::OUTCOME_FOUND, "1,0"},
      {"blocked start", "#..", {0, 0}, {2, 0}, "", 0, v1::OUTCOME_START_BLOCKED},
      {"blocked start is goal", "#..", {0, 0}, {0, 0}, "", 0, v1::OUTCOME_START_BLOCKED},
      {"squeeze", ".#/#.", {0, 0}, {1, 1}, Moving("ALWAYS"), kRoot2},
      {"no squeeze", ".#/#.", {0, 0}, {1, 1}, Moving("ONE_SIDE_OPEN"), 0, v1::OUTCOME_NO_PATH},
      {"corner", ".#/..", {0, 0}, {1, 1}, Moving("BOTH_SIDES_OPEN"), 2},
      {"cut corner", ".#/..", {0, 0}, {1, 1}, Moving("ONE_SIDE_OPEN"), kRoot2},
      {"cost below 1",
       "...../22222",
       {0, 0},
       {4, 0},
       "movement { terrain { terrain: 2 cost: 0.1 } }",
       1.5},
      {"jump over terrain",
       "..9../.....",
       {0, 0},
       {4, 0},
       Moving("BOTH_SIDES_OPEN"),
       2 + 2 * kRoot2},
      {"turns",
       ".../##./##.",
       {0, 0},
       {2, 2},
       "form: PATH_FORM_TURNS",
       4,
       v1::OUTCOME_FOUND,
       "0,0 2,0 2,2"},
      {"overflow",
       std::string(8192, '2'),
       {0, 0},
       {8191, 0},
       "movement { terrain { terrain: 2 cost: 1e6 } }",
       8.191e9},
      {"partial",
       ".9./.#./...",
       {0, 0},
       {1, 1},
       "allow_partial: true",
       1,
       v1::OUTCOME_GOAL_BLOCKED,
       "0,0 0,1"},
      {"smooth",
       ".#./...",
       {0, 0},
       {2, 1},
       Moving("BOTH_SIDES_OPEN") + "form: PATH_FORM_SMOOTH",
       3,
       v1::OUTCOME_FOUND,
       "0,0 0,1 2,1"},
      {"own cell", "...", {0, 0}, {2, 0}, "avoid { width: 1 height: 1 }", 2},
      {"avoid", ".../...", {0, 0}, {2, 0}, "avoid { x: 1 width: 1 height: 1 }", 4},
      {"gap", gap, {0, 0}, {0, 3}, "", 7},
      {"big unit", gap, {0, 0}, {0, 3}, "movement { agent_size: 2 }", 0, v1::OUTCOME_NO_PATH},
      {"wide robot",
       corridor,
       {1, 1},
       {3, 1},
       "movement { agent_radius: 0.6 }",
       0,
       v1::OUTCOME_START_BLOCKED},
      {"narrow robot", corridor, {1, 1}, {3, 1}, "movement { agent_radius: 0.5 }", 2},
      {"goal radius", "....#", {0, 0}, {4, 0}, "goal_radius: 2", 2},
      {"snap", "#...", {0, 0}, {3, 0}, "snap_radius: 1", 2},
      {"no cost allowed", "...", {0, 0}, {2, 0}, "max_cost: 0", 0, v1::OUTCOME_LIMIT_REACHED},
      {"few expansions",
       kTextbook,
       {0, 0},
       {4, 4},
       "max_expansions: 2",
       0,
       v1::OUTCOME_LIMIT_REACHED},
      {"plain A*", kTextbook, {0, 0}, {4, 4}, "algorithm: ALGORITHM_ASTAR", 8},
  };
  const TestService service;
  for (const PathCase& test : cases) {
    SCOPED_TRACE(test.kind);
    const uint64_t version = service.Ok(DrawnUpload("m", test.drawing)).map().version();
    const auto answer = service.Ok(FindRequest("m", test.start, test.goal, test.request));
    EXPECT_EQ(answer.map_version(), version);
    EXPECT_EQ(answer.outcome(), test.outcome);
    EXPECT_NEAR(answer.path().cost(), test.cost, test.cost * 1e-6);
    EXPECT_TRUE(test.cells.empty() || CellsOf(answer.path()) == test.cells)
        << CellsOf(answer.path());
  }
}

TEST(Cases, FormsGoalsAndStats) {
  const TestService service;
  service.Ok(DrawnUpload("m", kTextbook));
  const auto cells = service.Ok(FindRequest("m", {0, 0}, {4, 4}, "algorithm: ALGORITHM_ASTAR"));
  EXPECT_EQ(cells.path().x_size(), 9);
  EXPECT_EQ(cells.path().length(), 8);
  EXPECT_EQ(cells.path().world_x_size(), 0);
  EXPECT_GT(cells.stats().expanded(), 0);
  EXPECT_GT(cells.stats().search_micros(), 0);
  EXPECT_NE(cells.stats().method(), "");

  const auto nearest = service.Ok(Proto<v1::FindPathRequest>(R"(
      map_id: "m" form: PATH_FORM_COST_ONLY start { cell {} }
      goals { cell { x: 4 y: 4 } } goals { cell { x: 3 } })"));
  EXPECT_EQ(nearest.goal_index(), 1);
  EXPECT_EQ(nearest.path().cost(), 3);
  EXPECT_EQ(nearest.path().x_size(), 0);
}

TEST(Cases, WorldPoints) {
  const TestService service;
  service.Ok(
      DrawnUpload("m", "..../..../..../....", "frame { cell_size: 0.5 origin { x: -1 y: -1 } }"));
  auto request = Proto<v1::FindPathRequest>(
      R"(map_id: "m" start { point { x: -0.4 y: -0.4 } } goal { cell { x: 1 y: 1 } })");
  const v1::Path path = service.Ok(request).path();
  EXPECT_EQ(CellsOf(path), "1,1");
  EXPECT_THAT(path.world_x(), ElementsAre(-0.25));
  EXPECT_THAT(path.world_y(), ElementsAre(-0.25));
  MergeText("start { point { x: -1.1 y: 0 } }", request);
  EXPECT_THAT(service.Try(request), FailsWith(Code::kInvalidArgument, "start"));
}

TEST(Cases, AnUnreachableGoalCostsNoSearch) {
  const TestService service;
  std::string cells(size_t{1024} * 1024, '\0');
  for (size_t row = 0; row < 1024; ++row) cells[row * 1024 + 1000] = 1;
  service.Ok(CellsUpload("m", 1024, 1024, cells));
  const auto answer = service.Ok(FindRequest("m", {0, 0}, {1023, 0}));
  EXPECT_EQ(answer.outcome(), v1::OUTCOME_NO_PATH);
  EXPECT_EQ(answer.stats().expanded(), 0);
  EXPECT_FALSE(answer.has_path());
}

TEST(Cases, AMapPastTheDefaultMessageLimit) {
  const TestService service;
  service.Ok(CellsUpload("m", 2049, 2048, std::string(size_t{2049} * 2048, '\0')));
  EXPECT_EQ(service.Ok(FindRequest("m", {0, 0}, {2048, 0})).path().cost(), 2048);
}

TEST(Cases, TheOtherQuestions) {
  const TestService service;
  service.Ok(DrawnUpload("m", "..#./..#."));
  const auto sight = service.Ok(Proto<v1::CheckPathRequest>(R"(map_id: "m"
      waypoints { cell {} } waypoints { cell { y: 1 } } waypoints { cell { x: 3 y: 1 } })"));
  EXPECT_FALSE(sight.clear());
  EXPECT_EQ(sight.blocked_segment(), 1);
  EXPECT_EQ(sight.blocked_cell().x(), 2);
  EXPECT_EQ(sight.blocked_cell().y(), 1);

  const auto matrix = service.Ok(Proto<v1::GetCostMatrixRequest>(R"(map_id: "m"
      sources { cell {} } sources { cell { x: 3 } }
      targets { cell { x: 1 y: 1 } } targets { cell { x: 3 y: 1 } } targets { cell {} })"));
  EXPECT_THAT(matrix.costs(), ElementsAre(2, INFINITY, 0, INFINITY, 1, INFINITY));

  const auto range = service.Ok(
      Proto<v1::GetReachableRequest>(R"(map_id: "m" start { cell { x: 1 } } max_cost: 0)"));
  EXPECT_THAT(range.x(), ElementsAre(1));
  EXPECT_THAT(range.y(), ElementsAre(0));
  EXPECT_THAT(range.costs(), ElementsAre(0));

  auto flow = Proto<v1::GetFlowFieldRequest>(R"(map_id: "m" goals { cell {} })");
  const v1::Rect whole = service.Ok(flow).region();
  EXPECT_EQ(whole.width(), 4);
  EXPECT_EQ(whole.height(), 2);
  MergeText("region { width: 3 height: 1 }", flow);
  EXPECT_EQ(service.Ok(flow).directions(), "\x08\x04\xff");
}

TEST(Cases, EdgesAreClosedRepricedAndAvoided) {
  const TestService service;
  service.Ok(Proto<v1::UploadMapRequest>(R"(map_id: "g" graph {
      node_count: 3 tails: [0, 0, 2] heads: [1, 2, 1] costs: [10, 1, 1] closed_edges: [1, 1] })"));
  const auto edit = [&](const std::string& text) {
    return service.Try(Proto<v1::EditMapRequest>("map_id: 'g' " + text));
  };
  const std::string trip = "map_id: 'g' start { node: 0 } goal { node: 1 } explain: true ";
  const auto with = [&](const std::string& more) {
    return Proto<v1::FindPathRequest>(trip + more);
  };
  EXPECT_EQ(service.Ok(with("")).path().cost(), 10);
  EXPECT_THAT(service.Ok(with("avoid_edges: 0")).explanation(),
              ::testing::HasSubstr("Without avoid_edges there is a path, of cost 10"));
  EXPECT_THAT(
      edit("edits { edge { closed: true } } keep_connected { start { node: 0 } goal { node: 1 } }"),
      FailsWith(Code::kFailedPrecondition, "keep_connected"));
  ASSERT_OK(edit("edits { edge { edge: 1 cost: 3 } } edits { edge { edge: 0 closed: true } }"));
  EXPECT_EQ(service.Ok(with("")).path().cost(), 4);
  const v1::Graph graph = service.Ok(GetRequest("g", "include_data: true")).graph();
  EXPECT_THAT(graph.costs(), ElementsAre(10, 3, 1));
  EXPECT_THAT(graph.closed_edges(), ElementsAre(0));
  ASSERT_OK(edit("edits { edge { closed: false } }"));
  const auto answers = service.Ok(Proto<v1::BatchRequest>(
      absl::StrCat("avoid_edges: 2 queries { find_path { ", trip, "} } queries { find_path { ",
                   trip, "avoid_edges: 0 } }")));
  EXPECT_EQ(answers.answers(0).find_path().path().cost(), 10);
  EXPECT_EQ(answers.answers(1).find_path().outcome(), v1::OUTCOME_NO_PATH);

  EXPECT_THAT(service.Try(with("avoid_edges: [0, 3]")), IsRefused("avoid_edges[1] is 3"));
  EXPECT_THAT(edit("edits { edge { edge: 3 cost: 1 } }"), IsRefused("edits[0].edge.edge is 3"));
  EXPECT_THAT(edit("edits { edge { cost: nan } }"), IsRefused("edits[0].edge.cost"));
  EXPECT_THAT(edit("edits { edge {} }"), IsRefused("cost or closed"));
  EXPECT_THAT(edit("edits { region {} edge { cost: 1 } }"), IsRefused("region"));
  EXPECT_THAT(service.Try(Proto<v1::UploadMapRequest>("graph { node_count: 1 closed_edges: 0 }")),
              IsRefused("closed_edges[0]"));
  service.Ok(DrawnUpload("g", ".."));
  EXPECT_THAT(edit("edits { edge { cost: 1 } }"), IsRefused("edits[0].edge is not supported"));
  EXPECT_THAT(service.Try(with("avoid_edges: 0")), IsRefused("avoid_edges is not supported"));
}

TEST(Cases, Graphs) {
  const TestService service;
  const auto info = service
                        .Ok(Proto<v1::UploadMapRequest>(R"(map_id: "g" graph {
      node_count: 3 x: [0, 1000, 500] y: [0, 0, 900]
      tails: [0, 0, 2] heads: [1, 2, 1] costs: [10, 1, 1] })"))
                        .map();
  EXPECT_EQ(info.node_count(), 3);
  EXPECT_EQ(info.edge_count(), 3);

  auto request =
      Proto<v1::FindPathRequest>(R"(map_id: "g" start { point { x: 9 } } goal { node: 1 })");
  const v1::Path path = service.Ok(request).path();
  EXPECT_EQ(path.cost(), 2);
  EXPECT_THAT(path.nodes(), ElementsAre(0, 2, 1));
  EXPECT_THAT(path.world_y(), ElementsAre(0, 900, 0));
  EXPECT_THAT(
      service.Ok(Proto<v1::GetReachableRequest>(R"(map_id: "g" start { node: 0 } max_cost: 1)"))
          .nodes(),
      UnorderedElementsAre(0, 2));

  MergeText("avoid { width: 1 height: 1 }", request);
  EXPECT_THAT(service.Try(request), FailsWith(Code::kInvalidArgument, "avoid"));
  EXPECT_THAT(service.Try(Proto<v1::GetFlowFieldRequest>(R"(map_id: "g" goals { node: 0 })")),
              FailsWith(Code::kInvalidArgument, "GetFlowField"));

  service.Ok(Proto<v1::UploadMapRequest>(R"(map_id: "g" graph {
      node_count: 3 tails: [0, 1, 0] heads: [1, 2, 2] costs: [1.2e9, 1.2e9, 2.1e9] })"));
  EXPECT_NEAR(
      service.Ok(Proto<v1::FindPathRequest>(R"(map_id: "g" start { node: 0 } goal { node: 2 })"))
          .path()
          .cost(),
      2.1e9, 2.1e3);
}

}  // namespace

}  // namespace pathfinder::test
