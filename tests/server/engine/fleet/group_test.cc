#include "server/engine/fleet/group.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "server/engine/fleet/assignment.h"
#include "tests/server/engine/fleet/fleets.h"
#include "tests/support/grid_oracle.h"
#include "tests/support/random_worlds.h"
#include "tests/support/reference_grid.h"
#include "tests/support/sample_maps.h"
#include "tests/support/verdict.h"

namespace pathfinder::test {
namespace {

GroupRequest GroupOf(const std::vector<Cell>& starts, Cell goal) {
  GroupRequest request;
  request.traveller.movement = Moving(Diagonals::kNever);
  request.starts.assign(starts.begin(), starts.end());
  request.goal = goal;
  return request;
}

// Each member's last cell, or its outcome's number.
std::vector<std::string> EndsOf(const PlainGrid& grid, const GroupRequest& request) {
  const std::vector<PathAnswer> members = FindGroupPaths(On(MapOf(grid)), request).value();
  std::vector<std::string> ends;
  ends.reserve(members.size());
  for (const PathAnswer& member : members) {
    ends.push_back(member.path ? absl::StrCat(member.path->x.back(), ",", member.path->y.back())
                   : member.outcome == Outcome::kNoPath       ? "no path"
                   : member.outcome == Outcome::kStartBlocked ? "start blocked"
                                                              : "goal blocked");
  }
  return ends;
}

// The most pairs of finite cost and then their least sum, over every way to pair rows with columns.
std::pair<size_t, double> BestPairing(const std::vector<double>& costs, size_t columns) {
  const size_t rows = costs.size() / columns;
  std::vector<size_t> column_of(std::max(rows, columns));
  std::iota(column_of.begin(), column_of.end(), 0);
  std::pair<size_t, double> best = {0, 0};
  do {
    std::pair<size_t, double> pairing = {0, 0};
    for (size_t row = 0; row < rows; ++row) {
      if (column_of[row] >= columns || costs[row * columns + column_of[row]] == kInfinity) continue;
      pairing = {pairing.first + 1, pairing.second + costs[row * columns + column_of[row]]};
    }
    if (std::pair(best.first, pairing.second) < std::pair(pairing.first, best.second))
      best = pairing;
  } while (std::ranges::next_permutation(column_of).found);
  return best;
}

TEST(Assign, AgreesWithTryingEveryPairing) {
  Scratch scratch;
  InterruptibleWork work(scratch, NeverInterrupt);
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    const size_t columns = Between(random, 1, 5);
    std::vector<double> costs(columns * Between(random, 1, 5));
    for (double& cost : costs) cost = OneIn(random, 4) ? kInfinity : Between(random, 0, 9);
    std::vector<double> copy = costs;
    const std::vector<uint32_t> column_of = Assign(copy, columns, work);
    std::set<uint32_t> used;
    double sum = 0;
    for (size_t row = 0; row < column_of.size(); ++row) {
      if (column_of[row] == kUnassigned) continue;
      ASSERT_TRUE(used.insert(column_of[row]).second);
      sum += costs[row * columns + column_of[row]];
    }
    ASSERT_EQ(std::pair(used.size(), sum), BestPairing(costs, columns)) << round;
  }
}

TEST(Group, GathersOnTheGoalsSideOfAWall) {
  EXPECT_THAT(EndsOf(Draw("...../####./....."), GroupOf({{0, 2}, {1, 2}, {2, 2}}, {0, 0})),
              ::testing::UnorderedElementsAre("0,0", "1,0", "2,0"));
}

TEST(Group, KeepsFootprintsApart) {
  GroupRequest request = GroupOf({{6, 0}, {5, 0}, {6, 0}}, {0, 0});
  request.traveller.movement.agent = AgentSize{2};
  EXPECT_THAT(EndsOf(FilledGrid(8, 2), request),
              ::testing::UnorderedElementsAre("0,0", "2,0", "4,0"));
}

TEST(Group, DiscsMayStandInEachOthersCorners) {
  GroupRequest request = GroupOf({{1, 1}, {1, 1}}, {1, 1});
  request.traveller.movement.agent = AgentRadius{0.6};  // A cross of five cells.
  EXPECT_THAT(EndsOf(FilledGrid(5, 4), request), ::testing::UnorderedElementsAre("1,1", "3,2"));
}

TEST(Group, AUnitFailsAloneAndLeavesNoGap) {
  EXPECT_THAT(EndsOf(Draw("....#."), GroupOf({{5, 0}, {4, 0}, {3, 0}}, {0, 0})),
              ::testing::ElementsAre("no path", "start blocked", "0,0"));
  EXPECT_THAT(EndsOf(Draw(".#"), GroupOf({{0, 0}, {1, 0}}, {1, 0})),
              ::testing::ElementsAre("goal blocked", "start blocked"));
  EXPECT_THAT(EndsOf(Draw(".."), GroupOf({{0, 0}, {0, 0}, {1, 0}}, {1, 0})),
              ::testing::UnorderedElementsAre("0,0", "1,0", "no path"));
}

TEST(Group, RefusesByName) {
  const MapHandle map = MapOf(Draw("..."));
  EXPECT_THAT(FindGroupPaths(On(map), GroupOf({}, {})), IsRefused("starts has 0"));
  EXPECT_THAT(FindGroupPaths(On(map), GroupOf({{}, {3, 0}}, {})), IsRefused("starts[1] is cell"));
  EXPECT_THAT(FindGroupPaths(On(map), GroupOf({{}}, {3, 0})), IsRefused("goal is cell"));
  const GroupRequest smooth = {{}, {NodeId{0}}, NodeId{1}, PathForm::kSmooth};
  EXPECT_THAT(FindGroupPaths(On(MapOf(SampleGraph())), smooth), IsRefused("PATH_FORM_SMOOTH"));
}

TEST(Group, OnAGraphKeepsToForbiddenTurns) {
  // 0 -> 1 -> 2, with no turn at 1.
  const GroupRequest request = {{}, {NodeId{1}, NodeId{0}}, NodeId{1}};
  const std::vector<PathAnswer> members = FindGroupPaths(On(MapOf(SampleGraph())), request).value();
  EXPECT_THAT(members.at(0).path.value().nodes, ::testing::ElementsAre(1, 2));
  EXPECT_THAT(members.at(1).path.value().nodes, ::testing::ElementsAre(0, 1));
}

// Whether some exchange of places round a cycle of units would lower their summed cost.
bool CanBeBettered(const std::vector<std::vector<double>>& cost_to_place_of) {
  const size_t count = cost_to_place_of.size();
  std::vector<std::vector<double>> gain = cost_to_place_of;
  double largest = 0;
  for (size_t a = 0; a < count; ++a) largest = std::max(largest, cost_to_place_of[a][a]);
  for (size_t a = 0; a < count; ++a) {
    for (size_t b = 0; b < count; ++b) gain[a][b] -= cost_to_place_of[a][a] - 1e-6 * largest;
  }
  for (size_t via = 0; via < count; ++via) {
    for (std::vector<double>& from : gain) {
      for (size_t to = 0; to < count; ++to)
        from[to] = std::min(from[to], from[via] + gain[via][to]);
    }
    if (gain[via][via] < 0) return true;
  }
  return false;
}

absl::Status JudgeGroup(const PlainGrid& grid, const GroupRequest& request,
                        const std::vector<PathAnswer>& members, int side) {
  const ReferenceGrid reference(grid, request.traveller, std::nullopt);
  const Site goal = SiteOf(request.goal);
  if (!reference.IsOpen(goal)) {
    REQUIRE(std::ranges::none_of(members, [](const auto& member) { return !!member.path; }), "");
    return absl::OkStatus();
  }
  std::vector<Site> ends;
  std::vector<Site> by_rank(members.size());
  std::vector<std::vector<double>> costs_from;
  size_t left_over = 0;
  for (size_t unit = 0; unit < members.size(); ++unit) {
    const Site start = SiteOf(request.starts[unit]);
    std::vector<double> costs = ReferenceGrid(grid, request.traveller, start).Dijkstra({start});
    const bool can_reach = costs[grid.IndexOf(goal)] != kInfinity;
    left_over += can_reach && !members[unit].path;
    if (!members[unit].path) continue;
    REQUIRE(can_reach, unit);
    by_rank.at(members[unit].goal_index) = ends.emplace_back(SitesOf(*members[unit].path).back());
    PathRequest trip = Between(request.starts[unit], ends.back().location());
    trip.traveller = request.traveller;
    PathAnswer member = members[unit];
    member.goal_index = 0;
    if (absl::Status verdict = Judge(grid, trip, member); !verdict.ok()) return verdict;
    costs_from.push_back(std::move(costs));
  }

  // Each place is as cheap as any that overlaps none before it.
  std::vector<double> free = reference.Dijkstra({goal});
  for (size_t rank = 0; rank < ends.size(); ++rank) {
    const Site place = by_rank[rank];
    REQUIRE(free[grid.IndexOf(place)] != kInfinity, rank);
    REQUIRE(IsClose(free[grid.IndexOf(place)], std::ranges::min(free)), rank);
    for (const Site site : reference.AllSites()) {
      const Cell apart = site.cell - place.cell;
      if (site.level == place.level && std::abs(apart.x) < side && std::abs(apart.y) < side)
        free[grid.IndexOf(site)] = kInfinity;
    }
  }
  REQUIRE(left_over == 0 || std::ranges::min(free) == kInfinity, left_over);

  std::vector<std::vector<double>> cost_to_place_of(ends.size());
  for (size_t unit = 0; unit < ends.size(); ++unit) {
    for (const Site end : ends)
      cost_to_place_of[unit].push_back(costs_from[unit][grid.IndexOf(end)]);
  }
  REQUIRE(!CanBeBettered(cost_to_place_of), "");
  return absl::OkStatus();
}

TEST(Group, ComesThroughTheDoorsOfARoomAtTheLeastSum) {
  const PlainGrid grid = Draw(
      "............../"
      ".####.#######./"
      ".#..........#./"
      ".#............/"
      ".#..........#./"
      "............#./"
      ".############./"
      "..............");
  // In the room, in its doors, outside it and in its wall.
  const std::vector<Cell> starts = {{2, 2}, {11, 5}, {7, 4},  {5, 1}, {1, 5},  {0, 0},
                                    {9, 0}, {13, 3}, {13, 7}, {4, 7}, {13, 0}, {1, 1}};
  GroupRequest request = GroupOf(starts, {7, 3});
  for (const Movement& movement : {Moving(Diagonals::kNever), Movement()}) {
    request.traveller.movement = movement;
    EXPECT_OK(JudgeGroup(grid, request, FindGroupPaths(On(MapOf(grid)), request).value(), 1));
  }
}

TEST(Group, InRandomWorldsHasTheCheapestPlacesAtTheLeastSum) {
  size_t placed = 0;
  for (int seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    const PlainGrid grid = RandomWorld(random, seed % 10 == 0 ? 48 : 16, Between(random, 1, 2));
    GroupRequest request;
    request.starts =
        RandomWorldLocations(random, grid, Between(random, 1, seed % 10 == 0 ? 80 : 20));
    request.goal = RandomWorldLocations(random, grid, 1)[0];
    request.traveller = RandomWorldTraveller(random, grid, SiteOf(request.starts[0]));
    const uint32_t side = !grid.hexagons && OneIn(random, 4) ? 2 : 1;
    if (!grid.hexagons) request.traveller.movement.agent = AgentSize{side};
    const MapHandle map = OneIn(random, 2) ? Indexed(MapOf(grid)) : MapOf(grid);
    const std::vector<PathAnswer> members = FindGroupPaths(On(map), request).value();
    ASSERT_OK(JudgeGroup(grid, request, members, side)) << "seed " << seed;
    for (const PathAnswer& member : members) placed += member.path.has_value();
  }
  EXPECT_GT(placed, 600);
}

}  // namespace
}  // namespace pathfinder::test
