// Bad requests are refused, and long ones can be interrupted at any point.

#include <cmath>
#include <functional>

#include "gtest/gtest.h"
#include "tests/support/engine.h"
#include "tests/support/grid_oracle.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {
namespace {

TEST(QueryLimits, AnErrorNamesTheFieldAndItsValue) {
  const MapHandle map = MapOf(Draw(".../..."));
  const auto with = [&](auto change) {
    PathRequest request = Between(Cell{0, 0}, Cell{1, 1});
    change(request);
    return FindPath(On(map), request);
  };
  EXPECT_THAT(with([](auto& r) { r.start = Cell{-1, 0}; }), IsRefused("start is cell (-1,0)"));
  EXPECT_THAT(with([](auto& r) { r.start = Point{NAN, 0}; }), IsRefused("start is point (nan"));
  EXPECT_THAT(with([](auto& r) { r.start = 1U; }), IsRefused("start is node 1"));
  EXPECT_THAT(with([](auto& r) { r.goals.push_back(Cell{3, 0}); }), IsRefused("goals[1] is cell"));
  EXPECT_THAT(with([](auto& r) { r.goals.resize(10'001); }), IsRefused("goals has 10001"));
  EXPECT_THAT(with([](auto& r) { r.goal_radius = 257; }), IsRefused("goal_radius is 257"));
  EXPECT_THAT(with([](auto& r) { r.snap_radius = -1; }), IsRefused("snap_radius is -1"));
  EXPECT_THAT(with([](auto& r) { r.max_cost = kInfinity; }), IsRefused("max_cost is inf"));
  EXPECT_THAT(with([](auto& r) { r.traveller.avoid.resize(10'001); }),
              IsRefused("avoid has 10001"));
  EXPECT_THAT(with([](auto& r) { r.traveller.movement.agent = AgentSize{257}; }),
              IsRefused("agent_size is 257"));
  EXPECT_THAT(
      GetCostMatrix(On(map), {{}, std::vector<Location>(1001), std::vector<Location>(1000)}),
      IsRefused("1001000"));
  EXPECT_THAT(CheckPath(On(map), {}), IsRefused("waypoints has 0"));
}

TEST(QueryLimits, ARangeTooLargeForAReplyIsOutOfRange) {
  const MapHandle map = MapOf(FilledGrid(30, 30));
  EXPECT_THAT(GetReachable(On(map), {{}, Cell{}, 100, 1200}),
              FailsWith(absl::StatusCode::kOutOfRange, "max_cost"));
  EXPECT_OK(GetReachable(On(map), {{}, Cell{}, 3, 1200}));
}

TEST(QueryLimits, ALargeReplyIsReservedBeforeItIsBuilt) {
  PlainGrid grid = FilledGrid(300, 301);
  for (int y = 1; y < grid.height(); y += 2) grid.Apply({{y / 2 % 2, y, 299, 1}, 1U});
  const MapHandle map = MapOf(grid);
  size_t reserved = 0;
  absl::Status room;
  const auto reserve = [&](size_t bytes) {
    reserved += bytes;
    return room;
  };
  const QueryContext context = {*map, On(map).scratch, NeverInterrupt, reserve};
  const PathRequest request = Between(Cell{0, 0}, Cell{0, 300});
  const Path path = *FindPath(context, request)->path;
  const auto is_long = [](int32_t coordinate) { return coordinate >= 128; };
  const size_t packed = 2 * path.x.size() + std::ranges::count_if(path.x, is_long) +
                        std::ranges::count_if(path.y, is_long);
  EXPECT_LE(reserved, packed);
  EXPECT_GT(reserved, 0.99 * packed);

  room = absl::ResourceExhaustedError("no room");
  EXPECT_EQ(FindPath(context, request).status(), room);
  EXPECT_EQ(GetReachable(context, {{}, Cell{}, 1e9}).status(), room);
}

TEST(FlowFieldCrop, KeepsTheRegionsBytes) {
  const FlowField field = {{0, 0, 3, 2}, "abcdef"};
  EXPECT_EQ(Crop(field, {1, 0, 2, 2})->directions, "bcef");
  EXPECT_THAT(Crop(field, {2, 0, 2, 2}), IsRefused("region"));
}

// A zigzag corridor three cells wide, so that every method has far to go.
PlainGrid Serpentine(int side) {
  PlainGrid grid = FilledGrid(side, side);
  for (int y = 3; y < side; y += 4)
    grid.Apply({{y % 8 == 3 ? 0 : 3, y, grid.header.width - 3, 1}, 1U});
  return grid;
}

// Interrupts `work` at its first poll, its second, its fourth and so on, until it finishes.
void ExpectStopsAtAnyPoll(const std::function<absl::Status(Interrupt)>& work) {
  for (int stop_at = 1;; stop_at *= 2) {
    int polls = 0;
    const absl::Status status =
        work([&] { return ++polls < stop_at ? absl::OkStatus() : absl::CancelledError(); });
    if (polls < stop_at) {
      EXPECT_OK(status);
      EXPECT_GT(stop_at, 1) << "it never polled";
      return;
    }
    ASSERT_EQ(status, absl::CancelledError());
    ASSERT_EQ(polls, stop_at);
  }
}

TEST(Interrupts, StopEveryKindOfWork) {
  const PlainGrid grid = Serpentine(303);
  const MapHandle map = MapOf(grid);
  const std::vector<Location> ends = {Cell{1, 1}, Cell{150, 301}};
  Traveller robot;
  robot.movement.agent = AgentRadius{1};
  robot.avoid.assign(5000, {0, 0, 300, 0});
  robot.avoid.back() = {200, 300, 1, 3};
  for (const Traveller& traveller : {Traveller{Moving(Diagonals::kAlways), {}}, robot}) {
    PathRequest request = Between(ends[0], Cell{302, 301});
    request.traveller = traveller;
    request.allow_partial = true;
    request.snap_radius = 2;
    request.form = PathForm::kSmooth;
    ExpectStopsAtAnyPoll([&](Interrupt stop) { return FindPath(On(map, stop), request).status(); });
    ExpectStopsAtAnyPoll(
        [&](Interrupt stop) { return GetFlowField(On(map, stop), {traveller, ends}).status(); });
    ExpectStopsAtAnyPoll([&](Interrupt stop) {
      return GetReachable(On(map, stop), {traveller, ends[0], 1e9}).status();
    });
    ExpectStopsAtAnyPoll([&](Interrupt stop) {
      return GetCostMatrix(On(map, stop), {traveller, ends, ends}).status();
    });
    ExpectStopsAtAnyPoll(
        [&](Interrupt stop) { return map->BuildIndex(traveller.movement, stop).status(); });
    EXPECT_OK(Judge(grid, {{}, ends[0], 9}, GetReachable(On(map), {{}, ends[0], 9}).value()));
  }
  SightRequest shuttle;
  for (int i = 0; i < 1000; ++i) shuttle.waypoints.emplace_back(Cell{i % 2 * 300, 1});
  ExpectStopsAtAnyPoll([&](Interrupt stop) { return CheckPath(On(map, stop), shuttle).status(); });
}

}  // namespace

}  // namespace pathfinder::test
