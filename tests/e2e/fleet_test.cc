// Fleets and groups through gRPC, and how a plan shares the server.

#include "tests/e2e/test_service.h"
#include "tests/support/fleet_oracle.h"

namespace pathfinder::test {
namespace {

v1::PlanFleetRequest FleetRequestOf(const std::string& map_id,
                                    const std::vector<std::pair<Xy, Xy>>& trips,
                                    const std::string& more = "") {
  auto request = Proto<v1::PlanFleetRequest>(more);
  request.set_map_id(map_id);
  for (const auto& [start, goal] : trips) {
    v1::FleetAgent& agent = *request.add_agents();
    *agent.mutable_start() = CellAt(start);
    *agent.mutable_goal() = CellAt(goal);
  }
  return request;
}

// No plan meets its lower bound, so one with a time limit uses it all.
v1::PlanFleetRequest SwapRequest(const std::string& map_id, const std::string& more = "") {
  return FleetRequestOf(map_id, {{{0, 0}, {2, 0}}, {{2, 0}, {0, 0}}}, more);
}
constexpr char kBay[] = ".../#.#";
constexpr char kAnHour[] = "time_limit { seconds: 3600 }";

pathfinder::Path PlainPathOf(const v1::Path& proto) {
  pathfinder::Path path;
  path.x.assign(proto.x().begin(), proto.x().end());
  path.y.assign(proto.y().begin(), proto.y().end());
  path.cost = proto.cost();
  return path;
}

absl::Status JudgeReply(const std::string& drawing, const v1::PlanFleetRequest& request,
                        const v1::PlanFleetResponse& reply) {
  FleetRequest plain;
  plain.traveller.movement.diagonals = Diagonals::kNever;
  plain.any_goal = request.any_goal();
  for (const v1::FleetAgent& agent : request.agents()) {
    plain.agents.push_back({Cell{agent.start().cell().x(), agent.start().cell().y()},
                            Cell{agent.goal().cell().x(), agent.goal().cell().y()}});
  }
  for (const v1::Path& path : request.reserved()) plain.reserved.push_back(PlainPathOf(path));
  FleetAnswer answer = {reply.outcome() == v1::OUTCOME_FOUND ? Outcome::kFound : Outcome::kNoPath,
                        {},
                        reply.sum_of_costs(),
                        reply.lower_bound(),
                        reply.makespan()};
  for (const v1::Path& path : reply.paths()) answer.paths.push_back(PlainPathOf(path));
  return FleetOracle(Draw(drawing), plain).Judge(answer);
}

TEST(PlanFleet, FollowsEditsOfAFork) {
  const TestService service;
  service.Ok(DrawnUpload("bay", kBay));
  service.Ok(ForkRequestOf("bay", "corridor"));
  service.Ok(CellEdit("corridor", {{1, 1}}, 1));
  EXPECT_OK(JudgeReply(kBay, SwapRequest("bay"), service.Ok(SwapRequest("bay"))));
  const v1::PlanFleetResponse none = service.Ok(SwapRequest("corridor"));
  EXPECT_EQ(none.outcome(), v1::OUTCOME_NO_PATH);
  EXPECT_EQ(none.map_version(), service.Ok(GetRequest("corridor")).map().version());
  EXPECT_NE(none.explanation(), "");
}

TEST(PlanFleet, ReadsEveryField) {
  const TestService service;
  service.Ok(DrawnUpload("bay", kBay));
  const v1::PlanFleetRequest any = SwapRequest("bay", "any_goal: true");
  EXPECT_OK(JudgeReply(kBay, any, service.Ok(any)));
  const auto behind =
      FleetRequestOf("bay", {{{1, 1}, {0, 0}}}, "reserved { x: [0, 1, 2] y: [0, 0, 0] }");
  EXPECT_OK(JudgeReply(kBay, behind, service.Ok(behind)));
  EXPECT_EQ(service.Ok(SwapRequest("bay", "avoid { x: 1 y: 1 width: 1 height: 1 }")).outcome(),
            v1::OUTCOME_NO_PATH);
  EXPECT_THAT(service.Try(SwapRequest("bay", "agents { start { cell {} } }")),
              IsRefused("agents[0].goal is missing"));
  EXPECT_THAT(service.Try(SwapRequest("bay", "time_limit { seconds: -1 }")),
              IsRefused("time_limit"));
  EXPECT_THAT(service.Try(FleetRequestOf("bay", std::vector<std::pair<Xy, Xy>>(10'001))),
              IsRefused("agents has 10001 items"));
}

TEST(PlanFleet, GivesItsBestPlanAtTheServersLimit) {
  const TestService service({"--max-call-time", "300ms"});
  service.Ok(DrawnUpload("bay", kBay));
  const v1::PlanFleetRequest request = SwapRequest("bay", kAnHour);
  EXPECT_OK(JudgeReply(kBay, request, service.Ok(request)));
}

TEST(PlanFleet, GivesItsBestPlanBeforeTheCallersDeadline) {
  const TestService service({"--max-call-time", "0"});
  service.Ok(DrawnUpload("bay", kBay));
  const v1::PlanFleetRequest request = SwapRequest("bay", kAnHour);
  EXPECT_OK(JudgeReply(kBay, request, service.client.Call(request, absl::Seconds(3)).value()));
}

TEST(PlanFleet, ComesAfterTheQuickQueriesOfItsBatch) {
  const TestService service({"--threads", "1"});
  service.Ok(DrawnUpload("bay", kBay));
  auto batch = Proto<v1::BatchRequest>("time_limit { nanos: 700000000 }");
  *batch.add_queries()->mutable_plan_fleet() = SwapRequest("bay", kAnHour);
  *batch.add_queries()->mutable_find_path() = FindRequest("bay", {0, 0}, {2, 0});
  const v1::BatchResponse reply = service.Ok(batch);
  EXPECT_OK(JudgeReply(kBay, SwapRequest("bay"), reply.answers(0).plan_fleet()));
  EXPECT_EQ(reply.answers(1).find_path().path().cost(), 2);
}

TEST(PlanFleet, SharesOneWorkerAndStopsWhenCancelled) {
  TestService service({"--threads", "1", "--max-call-time", "0"});
  service.Ok(DrawnUpload("bay", kBay));
  v1::BatchRequest batch;
  *batch.add_queries()->mutable_plan_fleet() = SwapRequest("bay", kAnHour);
  constexpr int kLongPlans = 6;
  std::vector<PendingCall> plans;
  while (plans.size() < kLongPlans)
    plans.push_back(service.client.Start(SwapRequest("bay", kAnHour)));
  PendingCall batched = service.client.Start(batch);
  service.AwaitMetric("pathfinder_queue_wait_seconds_count{method=\"PlanFleet\"}", kLongPlans);
  service.AwaitMetric("pathfinder_queue_wait_seconds_count{method=\"Batch\"}", 1);

  // It is in the long plans' flow, so the pool's spare thread does not take it.
  const v1::PlanFleetRequest third = SwapRequest("bay", "time_limit { nanos: 500000000 }");
  EXPECT_OK(JudgeReply(kBay, third, service.Ok(third)));

  for (PendingCall& plan : plans) plan.Cancel();
  batched.Cancel();
  service.AwaitMetric(CallsSeries("PlanFleet", "CANCELLED"), kLongPlans);
  service.AwaitMetric(CallsSeries("Batch", "CANCELLED"), 1);
  service.AwaitMetric("pathfinder_workers_busy", 0);
  EXPECT_EQ(service.server.Terminate(), 0);
}

TEST(PlanFleet, IsRefusedPastTheScratchBudget) {
  TestService service({"--scratch-mb", "1"});
  service.Ok(CellsUpload("field", 512, 512, std::string(512 * 512, 0)));
  std::vector<std::pair<Xy, Xy>> across(500);
  for (int y = 0; y < 500; ++y) across[y] = {{0, y}, {511, y}};
  EXPECT_THAT(service.Try(FleetRequestOf("field", across)),
              FailsWith(Code::kResourceExhausted, "--scratch-mb"));
  service.AwaitMetric("pathfinder_scratch_bytes", 0);
}

TEST(PlanFleet, MayBeOneOfSeveralInABatch) {
  const TestService service({"--threads", "2"});
  service.Ok(DrawnUpload("bay", kBay));
  const v1::PlanFleetRequest fleet = SwapRequest("bay", "time_limit { nanos: 100000000 }");
  v1::BatchRequest batch;
  for (int i = 0; i < 4; ++i) {
    *batch.add_queries()->mutable_plan_fleet() = fleet;
    *batch.add_queries()->mutable_find_path() = FindRequest("bay", {0, 0}, {2, 0});
  }
  *batch.add_queries()->mutable_plan_fleet() = SwapRequest("gone");
  const v1::BatchResponse reply = service.Ok(batch);
  for (int i = 0; i < 8; i += 2) {
    EXPECT_OK(JudgeReply(kBay, fleet, reply.answers(i).plan_fleet()));
    EXPECT_EQ(reply.answers(i + 1).find_path().path().cost(), 2);
  }
  EXPECT_EQ(reply.answers(8).error().code(), static_cast<int>(Code::kNotFound));
}

TEST(FindGroupPaths, AnswersAloneAndInABatch) {
  const TestService service;
  service.Ok(DrawnUpload("m", "....#."));
  const auto request = Proto<v1::FindGroupPathsRequest>(
      "map_id: 'm' starts { cell { x: 3 } } starts { cell { x: 5 } } goal { cell {} } "
      "form: PATH_FORM_TURNS");
  const v1::FindGroupPathsResponse reply = service.Ok(request);
  ASSERT_EQ(reply.members_size(), 2);
  EXPECT_EQ(CellsOf(reply.members(0).path()), "3,0 0,0");
  EXPECT_EQ(reply.members(0).map_version(), 1);
  EXPECT_EQ(reply.members(1).outcome(), v1::OUTCOME_NO_PATH);

  auto batch = Proto<v1::BatchRequest>("avoid { x: 0 width: 1 height: 1 }");
  *batch.add_queries()->mutable_find_group_paths() = request;
  EXPECT_EQ(service.Ok(batch).answers(0).find_group_paths().members(0).outcome(),
            v1::OUTCOME_GOAL_BLOCKED);
}

}  // namespace
}  // namespace pathfinder::test
