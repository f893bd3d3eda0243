#include <cmath>
#include <limits>
#include <map>
#include <random>
#include <vector>

#include "absl/strings/str_split.h"
#include "tests/client/cli/road_signs.h"
#include "tests/client/cli/shell_test.h"
#include "tests/support/graph_oracle.h"

namespace pathfinder::test {
namespace {

constexpr double kNoRoute = std::numeric_limits<double>::infinity();

GraphData FromDownload(const Json& saved) {
  GraphData graph;
  saved["nodeCount"].get_to(graph.node_count);
  saved["tails"].get_to(graph.tails);
  saved["heads"].get_to(graph.heads);
  saved["costs"].get_to(graph.costs);
  saved["noTurnFrom"].get_to(graph.no_turn_from);
  saved["noTurnTo"].get_to(graph.no_turn_to);
  return graph;
}

class RoadsTest : public ShellTest {
 protected:
  void UploadRoads(const std::string& file_and_flags) {
    ASSERT_THAT(
        Sh("pathfinder upload --id roads --node-names names.csv \"$DATA\"/roads/" + file_and_flags),
        Succeeds());
  }

  std::vector<int64_t> OsmIds() {
    std::vector<int64_t> ids;
    for (const absl::string_view line : absl::StrSplit(Read("names.csv"), '\n')) {
      const std::vector<std::string> parts = absl::StrSplit(line, '"');
      if (parts.size() == 3) ids.push_back(std::stoll(parts[1]));
    }
    return ids;
  }
};

TEST_F(RoadsTest, AWaypointGraphTakesNodesAndPoints) {
  Write(
      "g.json",
      R"({"nodes": [[0, 0], [1000, 0], [500, 900]], "edges": [[0, 1, 10], [0, 2, 1], [2, 1, 1]]})");
  ASSERT_THAT(Sh("pathfinder upload g.json --id g"), Exits(0, "3 nodes, 3 edges"));
  EXPECT_THAT(Sh("pathfinder find g 0 1 --png g.png --geojson g.geojson"),
              Exits(0, "3 nodes\n0 2 1\n"));
  EXPECT_TRUE(IsPng("g.png"));
  EXPECT_THAT(Read("g.geojson"), HasSubstr("[[0.0,0.0],[500.0,900.0],[1000.0,0.0]]"));
  EXPECT_EQ(Cost("pathfinder find g -5,-5 990,0"), 2);
  EXPECT_THAT(Sh("pathfinder find g 1 0"), Exits(1, "no path"));
  EXPECT_THAT(Sh("pathfinder reach g 0 --max-cost 1"), Exits(0, "2 nodes"));
  EXPECT_THAT(Sh("pathfinder bench g --calls 10"), Exits(0, "10 calls"));
  EXPECT_THAT(Sh("pathfinder find g 0 1 --avoid 0,0"), FailsSaying("avoid"));
  EXPECT_THAT(Sh("pathfinder flow g 0"), FailsSaying("GetFlowField"));

  EXPECT_EQ(Cost("pathfinder find g 0 1 --avoid-edge 2"), 10);
  ASSERT_THAT(Sh("pathfinder edit g edge:0=7.5 edge:1=closed"), Exits(0, "edited g"));
  EXPECT_EQ(Cost("pathfinder find g 0 1"), 7.5);
  EXPECT_THAT(Sh("pathfinder edit g edge:0=closed --keep-connected 0:1"),
              FailsSaying("keep_connected"));
  ASSERT_THAT(Sh("pathfinder edit g edge:1=open"), Exits(0, "edited g"));
  EXPECT_EQ(Cost("pathfinder find g 0 1"), 2);
  EXPECT_THAT(Sh("pathfinder edit g edge:1=shut"), FailsSaying("a cost, closed or open"));
  EXPECT_THAT(Sh("pathfinder find g 0 1 --avoid-edge -1"), FailsSaying("is not an edge"));
}

TEST_F(RoadsTest, WarnsOfAPointFarFromAGeographicGraph) {
  Write("g.csv", "from,to,lon1,lat1,lon2,lat2\n0,1,7.41,43.72,7.43,43.74\n");
  ASSERT_THAT(Sh("cat g.csv | pathfinder upload /dev/stdin --edge-list --id g"), Succeeds());
  EXPECT_EQ(Sh("pathfinder find g 7.411,43.72 7.43,43.74").err, "");
  EXPECT_THAT(Sh("pathfinder find g 43.72,7.41 43.74,7.43").err, HasSubstr("LON,LAT"));
  EXPECT_THAT(Sh("pathfinder find g 7.41,43.72 2.35,48.85").err, HasSubstr("2.35,48.85 is "));
  EXPECT_EQ(Sh("pathfinder find g 7.41,43.72 2.35,48.85 --snap-radius 1e6").err, "");
  Write("flat.csv", "from,to,x1,y1,x2,y2\n0,1,0,0,9,9\n");
  ASSERT_THAT(Sh("pathfinder upload flat.csv --id flat"), Succeeds());
  EXPECT_EQ(Sh("pathfinder find flat 40,40 5000,5000").err, "");
}

TEST_F(RoadsTest, AGridStillComesThroughAPipe) {
  EXPECT_THAT(Sh("printf '..#\\n...\\n' | pathfinder upload /dev/stdin"), Exits(0, "3x2 cells"));
}

TEST_F(RoadsTest, CostsEqualDijkstrasOnEveryPublicNetwork) {
  SKIP_WITHOUT_PUBLIC_DATA();
  for (const char* file : {"rome99.gr", "monaco.osm.pbf", "monaco.osm.pbf --profile foot",
                           "andorra.osm.pbf", "andorra.osm.pbf --profile foot"}) {
    SCOPED_TRACE(file);
    UploadRoads(file);
    ASSERT_THAT(Sh("pathfinder download roads roads.json"), Succeeds());
    const GraphData graph = FromDownload(Json::parse(Read("roads.json")));
    std::mt19937 random(8);
    for (int source = 0; source < 3; ++source) {
      const size_t start = random() % graph.node_count;
      const std::vector<double> expected = GraphCosts(graph, start);
      for (int target = 0; target < 8; ++target) {
        const size_t goal = random() % graph.node_count;
        const Json answer =
            Ask(absl::StrCat("pathfinder find roads --form cost-only ", start, " ", goal));
        ASSERT_EQ(answer.contains("path"), expected[goal] != kNoRoute) << start << " to " << goal;
        if (!answer.contains("path")) continue;
        EXPECT_NEAR(answer["path"]["cost"], expected[goal], expected[goal] * 1e-6)
            << start << " to " << goal;
      }
    }
  }
}

TEST_F(RoadsTest, DrivesBreakNoRuleOfTheRawFile) {
  SKIP_WITHOUT_PUBLIC_DATA();
  for (const std::string file : {"monaco.osm.pbf", "andorra.osm.pbf"}) {
    UploadRoads(file);
    const RoadSigns signs(PublicDataDir() / "roads" / file);
    const std::vector<int64_t> ids = OsmIds();
    Json queries;
    const auto add_trip = [&](size_t start, size_t goal) {
      if (std::max(start, goal) == ids.size()) return;
      queries.push_back(
          {{"find_path", {{"start", {{"node", start}}}, {"goal", {{"node", goal}}}}}});
    };
    const auto node_of = [&](int64_t id) -> size_t {
      return std::ranges::find(ids, id) - ids.begin();
    };
    // Trips that each restriction stands in the way of, and then random ones.
    for (const RoadSigns::Rule& rule : signs.rules()) {
      for (const int64_t goal : signs.StepsFrom(rule.nodes.end()[-2])) {
        add_trip(node_of(rule.nodes.front()), node_of(goal));
      }
    }
    EXPECT_EQ(queries.size() > 50, file == "monaco.osm.pbf");
    std::mt19937 random(8);
    for (int i = 0; i < (file == "monaco.osm.pbf" ? 800 : 100); ++i) {
      const size_t start = random() % ids.size();
      add_trip(start, random() % ids.size());
    }
    Write("trips.json", Json({{"queries", queries}}).dump());
    Json answers = Ask("pathfinder batch trips.json --id roads")["answers"];
    size_t found = 0;
    for (Json& answer : answers) {
      std::vector<int64_t> route;
      for (const size_t node : answer["findPath"]["path"]["nodes"]) route.push_back(ids[node]);
      ASSERT_EQ(signs.FaultIn(route), "") << file;
      found += route.empty() ? 0 : 1;
    }
    EXPECT_EQ(found, queries.size());
  }
}

TEST_F(RoadsTest, APointSnapsToTheRoadBesideIt) {
  Write("edges.csv", "u,v,key,length\n1,2,0,1112\n2,1,0,1112\n3,1,0,600\n");
  Write("nodes.csv", "osmid,y,x\n1,0,0\n2,0,0.01\n3,0.002,0.005\n");
  ASSERT_THAT(Sh("pathfinder upload edges.csv --nodes nodes.csv --id g"), Succeeds());
  EXPECT_EQ(Cost("pathfinder find g 0.005,0.0001 0.01,0.0"), 1712);
  EXPECT_NEAR(Cost("pathfinder find g 0.005,0.0001 0.01,0.0 --snap-to-edges"), 556, 1e-6);
}

TEST_F(RoadsTest, ADownloadKeepsItsClosedEdges) {
  Write("g.csv", "from,to,cost\n0,1,1\n0,1,5\n");
  ASSERT_THAT(Sh("pathfinder upload g.csv --id g && pathfinder edit g edge:0=closed && "
                 "pathfinder download g g.json && pathfinder upload g.json --id copy"),
              Succeeds());
  EXPECT_EQ(Cost("pathfinder find copy 0 1"), 5);
}

TEST_F(RoadsTest, TripsTakePlausibleTimes) {
  SKIP_WITHOUT_PUBLIC_DATA();
  const struct {
    const char* file;
    const char* ends;
    double least_km, most_km, least_km_per_hour, most_km_per_hour;
  } trips[] = {
      {"monaco.osm.pbf", "7.4160,43.7280 7.4370,43.7490", 3, 5.5, 25, 60},
      {"monaco.osm.pbf --profile foot", "7.4160,43.7280 7.4370,43.7490", 3, 4.5, 4.5, 5.01},
      {"andorra.osm.pbf", "1.4910,42.4640 1.7330,42.5420", 32, 45, 40, 80},
  };
  for (const auto& trip : trips) {
    SCOPED_TRACE(trip.file);
    UploadRoads(trip.file);
    const Ran ran =
        Sh(absl::StrCat("pathfinder find roads --png trip.png --geojson trip.geojson ", trip.ends));
    EXPECT_THAT(ran.out, ::testing::ContainsRegex("distance [0-9.]+ km, time [0-9]+ min"));
    EXPECT_TRUE(IsPng("trip.png"));
    const Json route = Json::parse(Read("trip.geojson"))["features"][0]["properties"];
    const double km = route["length"].get<double>() / 1000;
    const double speed = km / route["cost"].get<double>() * 3600;
    EXPECT_TRUE(km > trip.least_km && km < trip.most_km) << km;
    EXPECT_TRUE(speed > trip.least_km_per_hour && speed < trip.most_km_per_hour) << speed;
  }
}

}  // namespace

}  // namespace pathfinder::test
