// Routes under restrictions, U-turn rules and roads that are not for through traffic.

#include <random>

#include "tests/client/formats/roads/town_test.h"

namespace pathfinder::roads {
namespace {

using TurnsTest = TownTest;

TEST_F(TurnsTest, ACarGoesRoundTheBlockRatherThanTurningRound) {
  map_ = {" d e  f", "gh     ", "wc     i", " s      "};
  for (const char* side_road : {"highway=service,service=driveway", "highway=residential"}) {
    for (const char* way : {"sc", "cw", "chd"}) Way(way);
    Way("defic", "highway=residential,oneway=yes");
    Way("hg", side_road);
    Restrict("sc", "c", "cw", "restriction=no_left_turn");
    EXPECT_EQ(Route(Load().value(), 's', 'w'), "schdeficw");
  }
}

TEST_F(TurnsTest, WithNoWayRoundACarTurnsAtADeadEndOrATurningCircle) {
  for (const char* tags : {"", "highway=turning_circle"}) {
    node_tags_['f'] = tags;
    for (const char* way : {"wc", "nc", "cefg"}) Way(way);
    Restrict("wc", "c", "nc", "restriction=no_left_turn");
    EXPECT_EQ(Route(Load().value(), 'w', 'n'), *tags == '\0' ? "wcefgfecn" : "wcefecn");
  }
}

TEST_F(TurnsTest, ACarKeepsOutOfAStreetThatItCouldLeaveOnlyByTurningRound) {
  map_ = {"p   q", "    n", "wa bc", "    d"};
  for (const char* street : {"highway=residential", "highway=residential,oneway=yes"}) {
    for (const char* way : {"cn", "cd", "wpqn"}) Way(way);
    Way("wabc", street);
    Restrict("wabc", "c", "cn", "restriction=no_left_turn");
    const Network network = Load().value();
    EXPECT_EQ(Route(network, 'w', 'n'), "wpqn") << street;
    EXPECT_NE(Route(network, 'b', 'n'), "") << street;
  }
}

TEST_F(TurnsTest, ACarStillGetsOutOnceTheWayRoundIsClosed) {
  map_ = {" d e  f", "gh     ", "wc     i", " s      "};
  for (const char* way : {"sc", "cw", "chd", "hg"}) Way(way);
  Way("defic", "highway=residential,oneway=yes");
  Restrict("sc", "c", "cw", "restriction=no_left_turn");
  Network network = Load().value();
  for (uint32_t edge = 0; edge < network.edge_count(); ++edge) {
    if (Letter(network, network.heads[edge]) == 'e') network.costs[edge] = 1e9;
  }
  EXPECT_EQ(Route(network, 's', 'w'), "schghcw");
}

TEST_F(TurnsTest, AViaWayIsClosedOnlyToThoseWhoComeByTheFromWay) {
  map_ = {"ab   c", " x    ", "fe   d"};
  for (const bool split : {false, true}) {
    for (const char* way : {"ab", "bcde", "ef"}) Way(way, "highway=residential,oneway=yes");
    for (const char* way : split ? std::vector{"bx", "ex"} : std::vector{"bxe"}) Way(way);
    Restrict("ab", split ? "ex bx" : "bxe", "ef", "restriction=no_u_turn");
    const Network network = Load().value();
    EXPECT_EQ(Route(network, 'a', 'f'), "abcdef");
    EXPECT_EQ(Route(network, 'a', 'e'), "abxe");
    EXPECT_EQ(Route(network, 'b', 'f'), "bxef");
    EXPECT_EQ(network.node_count, 7);
  }
}

TEST_F(TurnsTest, ALocalRoadIsForReachingAndLeaving) {
  map_ = {" p q ", "abcde", "  y  "};
  for (const char* tags :
       {"access=destination", "motor_vehicle=destination", "access=customers", ""}) {
    node_tags_['c'] = *tags == '\0' ? "barrier=gate,access=customers" : "";
    for (const char* way : {"ab", "de", "bpqd", "cy"}) Way(way);
    Way("bcd", absl::StrCat("highway=residential,", tags));
    const Network network = Load().value();
    EXPECT_EQ(Route(network, 'a', 'e'), "abpqde") << tags;
    EXPECT_EQ(Route(network, 'a', 'c'), "abc");
    EXPECT_EQ(Route(network, 'c', 'e'), "cde");
    EXPECT_EQ(Route(network, 'e', 'y'), "edcy");
    EXPECT_EQ(Route(network, 'y', 'a'), "ycba");
  }
}

// Short streets between the letters of a square, some of them one way.
class RandomTownTest : public TownTest {
 protected:
  void Build(std::mt19937& random, bool with_local_roads) {
    map_ = {"abcde", "fghij", "klmno", "pqrst"};
    steps_.clear();
    local_.clear();
    for (char from = 'a'; from <= 't'; ++from) {
      for (const int step : {1, 5}) {
        const char to = static_cast<char>(from + step);
        if (to > 't' || (step == 1 && (to - 'a') % 5 == 0) || random() % 6 == 0) continue;
        const int kind = random() % 8;
        const bool is_local = with_local_roads && random() % 5 == 0;
        const int speed = 10 + random() % 80;
        Way({from, to}, absl::StrCat("highway=residential,maxspeed=", speed, ",oneway=",
                                     kind == 0   ? "yes"
                                     : kind == 1 ? "-1"
                                                 : "no",
                                     is_local ? ",access=destination" : ""));
        if (kind != 1) steps_[{from, to}] = kBlockMetres * 3.6 / speed;
        if (kind != 0) steps_[{to, from}] = kBlockMetres * 3.6 / speed;
        if (is_local) local_.insert({std::string{from, to}, std::string{to, from}});
      }
    }
  }

  void AddRestriction(std::mt19937& random) {
    std::string nodes = std::next(steps_.begin(), random() % steps_.size())->first;
    const size_t length = 3 + random() % 3;
    for (int tries = 0; tries < 60 && nodes.size() < length; ++tries) {
      const char next = static_cast<char>('a' + random() % 20);
      if (steps_.contains({nodes.back(), next}) && nodes.find(next) == std::string::npos)
        nodes += next;
    }
    if (nodes.size() < 3) return;
    std::vector<std::string> ways;
    for (size_t i = 1; i < nodes.size(); ++i) {
      ways.push_back({std::min(nodes[i - 1], nodes[i]), std::max(nodes[i - 1], nodes[i])});
    }
    const bool only = random() % 4 == 0;
    Restrict(ways.front(),
             ways.size() == 2 ? nodes.substr(1, 1)
                              : absl::StrJoin(ways.begin() + 1, ways.end() - 1, " "),
             ways.back(), only ? "restriction=only_left_turn" : "restriction=no_left_turn");
    rules_.emplace_back(nodes, only);
  }

  bool EndsIllegally(const std::string& route) const {
    for (const auto& [nodes, only] : rules_) {
      if (!only && route.ends_with(nodes)) return true;
      for (size_t kept = 2; only && kept < nodes.size(); ++kept) {
        const bool was_on_it = route.substr(0, route.size() - 1).ends_with(nodes.substr(0, kept));
        if (was_on_it && route.back() != nodes[kept]) return true;
      }
    }
    return false;
  }

  // Of legal routes with no U-turn, by a search that remembers the last few nodes.
  std::map<char, double> PlainCosts(char start, bool may_be_local) const {
    std::map<char, double> costs;
    std::set<std::string> seen;
    for (std::set<std::pair<double, std::string>> queue = {{0, {start}}}; !queue.empty();) {
      const auto [cost, route] = queue.extract(queue.begin()).value();
      if (!seen.insert(route).second) continue;
      costs.emplace(route.back(), cost);
      for (auto step = steps_.lower_bound({route.back()});
           step != steps_.end() && step->first[0] == route.back(); ++step) {
        const std::string longer = route + step->first[1];
        const bool turns_round = route.size() > 1 && longer.back() == route.end()[-2];
        if (turns_round || EndsIllegally(longer) || (!may_be_local && local_.contains(step->first)))
          continue;
        queue.emplace(cost + step->second, longer.substr(longer.size() > 4 ? 1 : 0));
      }
    }
    return costs;
  }

  double CostOf(const std::string& route) const {
    double cost = 0;
    for (size_t i = 1; i < route.size(); ++i) cost += steps_.at(route.substr(i - 1, 2));
    return cost;
  }

  int Exits(char node) const {
    return std::ranges::count_if(steps_, [&](auto& step) { return step.first[0] == node; });
  }

  std::map<std::string, double> steps_;
  std::set<std::string> local_;
  std::vector<std::pair<std::string, bool>> rules_;
};

TEST_F(RandomTownTest, RoutesAreLegalAndNoDearerThanAnyWithoutAUTurn) {
  int detours = 0;
  for (int seed = 0; seed < 60 && !HasFailure(); ++seed) {
    std::mt19937 random(seed);
    const bool with_local_roads = seed % 3 == 0;
    Build(random, with_local_roads);
    rules_.clear();
    for (int i = 0; i < 8; ++i) AddRestriction(random);
    const Network network = Load().value();
    for (uint32_t node = seed % 2; node < network.node_count; node += 2) {
      const char start = Letter(network, node);
      const std::map<char, std::string> routes = RoutesFrom(network, start);
      for (const auto& [goal, cost] : PlainCosts(start, false)) {
        ASSERT_TRUE(routes.contains(goal)) << seed << ": " << start << " to " << goal;
        EXPECT_LT(CostOf(routes.at(goal)), cost + 0.01) << seed << ": " << routes.at(goal);
      }
      for (const auto& [goal, route] : routes) {
        for (size_t i = 2; i < route.size(); ++i) {
          EXPECT_FALSE(EndsIllegally(route.substr(0, i + 1))) << seed << ": " << route;
          EXPECT_TRUE(route[i] != route[i - 2] || Exits(route[i - 1]) == 1)
              << seed << ": " << route;
        }
        detours += std::set(route.begin(), route.end()).size() < route.size() ? 1 : 0;
      }
    }
  }
  EXPECT_GT(detours, 100);
}

TEST_F(RandomTownTest, LocalRoadsCutNothingOff) {
  for (int seed = 0; seed < 60 && !HasFailure(); ++seed) {
    std::mt19937 random(seed);
    Build(random, /*with_local_roads=*/true);
    const Network network = Load().value();
    const char start = Letter(network, random() % network.node_count);
    EXPECT_EQ(RoutesFrom(network, start).size(), PlainCosts(start, true).size()) << seed;
  }
}

}  // namespace
}  // namespace pathfinder::roads
