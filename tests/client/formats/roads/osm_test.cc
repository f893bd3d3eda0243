#include <algorithm>
#include <utility>

#include "tests/client/formats/roads/town_test.h"

namespace pathfinder::roads {
namespace {

using ::testing::DoubleNear;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

class OsmTest : public TownTest {
 protected:
  // "wc" for each edge from w to c.
  static std::vector<std::string> Steps(const Network& network) {
    std::vector<std::string> steps;
    steps.reserve(network.edge_count());
    for (uint32_t i = 0; i < network.edge_count(); ++i) {
      steps.push_back({Letter(network, network.tails[i]), Letter(network, network.heads[i])});
    }
    return steps;
  }

  // "wcn" for each forbidden turn from w by c to n.
  static std::vector<std::string> Turns(const Network& network) {
    const std::vector<std::string> steps = Steps(network);
    std::vector<std::string> turns;
    turns.reserve(network.no_turn_from.size());
    for (size_t i = 0; i < network.no_turn_from.size(); ++i) {
      turns.push_back(steps[network.no_turn_from[i]] + steps[network.no_turn_to[i]][1]);
    }
    return turns;
  }

  // Which way one street with these tags runs: "<>", ">", "<" or "".
  std::string Directions(const std::string& tags, Profile profile) {
    Way("wc", tags);
    Way("ce");
    const Network network = Load(profile).value();
    return absl::StrCat(Route(network, 'c', 'w').empty() ? "" : "<",
                        Route(network, 'w', 'c').empty() ? "" : ">");
  }

  bool Passes(const std::string& barrier_tags, Profile profile) {
    node_tags_['c'] = barrier_tags;
    Way("wce");
    return Load(profile).value().node_count == 3;
  }
};

TEST_F(OsmTest, AccessAndOneWayTags) {
  const struct {
    const char* tags;
    const char* car;
    const char* foot;
  } cases[] = {
      {"highway=primary", "<>", "<>"},
      {"highway=primary,oneway=yes", ">", "<>"},
      {"highway=primary,oneway=-1", "<", "<>"},
      {"highway=primary,oneway=reversible", "", "<>"},
      {"highway=primary,oneway=yes,oneway:motorcar=no", "<>", "<>"},
      {"highway=primary,junction=roundabout", ">", "<>"},
      {"highway=primary,junction=roundabout,oneway=no", "<>", "<>"},
      {"highway=primary,motor_vehicle:forward=no", "<", "<>"},
      {"highway=motorway", ">", ""},
      {"highway=trunk,motorroad=yes", "<>", ""},
      {"highway=service,access=private", "", ""},
      {"highway=service,access=destination", "<>", "<>"},
      {"highway=service,access=no,foot=yes", "", "<>"},
      {"highway=service,vehicle=no,motorcar=yes,foot=no", "<>", ""},
      {"highway=service,motor_vehicle=agricultural;forestry", "", "<>"},
      {"highway=footway,access=yes", "", "<>"},
      {"highway=steps,oneway:foot=yes", "", ">"},
      {"highway=track,motorcar=yes", "<>", "<>"},
      {"highway=cycleway", "", ""},
      {"highway=cycleway,foot=designated", "", "<>"},
      {"highway=construction,foot=yes", "", ""},
      {"highway=path,sac_scale=demanding_mountain_hiking", "", "<>"},
      {"highway=path,sac_scale=alpine_hiking", "", ""},
      {"highway=path,sac_scale=difficult_alpine_hiking,foot=yes", "", ""},
      {"man_made=pier", "", "<>"},
      {"man_made=pier,access=private", "", ""},
      {"railway=platform", "", "<>"},
      {"public_transport=platform,area=yes", "", "<>"},
      {"railway=rail,foot=yes", "", ""},
      {"waterway=river", "", ""},
  };
  for (const auto& [tags, car, foot] : cases) {
    EXPECT_EQ(Directions(tags, Profile::kCar), car) << tags;
    EXPECT_EQ(Directions(tags, Profile::kFoot), foot) << tags;
  }
}

TEST_F(OsmTest, CostsAreSecondsAtTheSpeedLimit) {
  for (const auto& [tags, km_per_hour] :
       std::vector<std::pair<std::string, double>>{{"", 60},
                                                   {"maxspeed=30", 30},
                                                   {"maxspeed=30 mph", 48.28},
                                                   {"maxspeed=30MPH", 48.28},
                                                   {"maxspeed=10 knots", 18.52},
                                                   {"maxspeed=70 km/h", 70},
                                                   {"maxspeed=FR:urban", 50},
                                                   {"maxspeed=DE:zone:30", 30},
                                                   {"maxspeed=DE:rural", 100},
                                                   {"maxspeed=FR:rural", 80},
                                                   {"maxspeed=RU:urban", 60},
                                                   {"maxspeed=BE-VLG:rural", 70},
                                                   {"maxspeed=BE-WAL:rural", 90},
                                                   {"maxspeed=GB:zone20", 32.187},
                                                   {"maxspeed=UK:motorway", 112.654},
                                                   {"maxspeed=DE:zone20", 20},
                                                   {"maxspeed:type=GB:nsl_single", 96.561},
                                                   {"zone:maxspeed=DE:30", 30},
                                                   {"maxspeed=40,source:maxspeed=DE:urban", 40},
                                                   {"source:maxspeed=survey", 60},
                                                   {"maxspeed=90;30", 30},
                                                   {"maxspeed=walk", 5},
                                                   {"maxspeed=none", 130},
                                                   {"maxspeed=signals", 60},
                                                   {"maxspeed=0", 60},
                                                   {"maxspeed=30,maxspeed:forward=40", 40},
                                                   {"maxspeed=30,maxspeed:backward=40", 30}}) {
    Way("wc", "highway=primary," + tags);
    EXPECT_THAT(Load().value().costs[0], DoubleNear(kBlockMetres * 3.6 / km_per_hour, 0.01))
        << tags;
  }
  Way("wc", "highway=primary,maxspeed=90");
  EXPECT_THAT(Load(Profile::kFoot).value().costs[0], DoubleNear(kBlockMetres * 3.6 / 5, 0.01));
}

TEST_F(OsmTest, Barriers) {
  EXPECT_FALSE(Passes("barrier=bollard", Profile::kCar));
  EXPECT_TRUE(Passes("barrier=bollard", Profile::kFoot));
  EXPECT_TRUE(Passes("barrier=bollard,motor_vehicle=yes", Profile::kCar));
  EXPECT_TRUE(Passes("barrier=gate", Profile::kCar));
  EXPECT_TRUE(Passes("barrier=toll_booth", Profile::kCar));
  EXPECT_FALSE(Passes("barrier=gate,access=private", Profile::kCar));
  EXPECT_TRUE(Passes("barrier=gate,access=private,foot=yes", Profile::kFoot));
  EXPECT_FALSE(Passes("barrier=gate,locked=yes", Profile::kFoot));
  EXPECT_FALSE(Passes("barrier=gate,locked=yes,motor_vehicle=yes", Profile::kCar));
  EXPECT_TRUE(Passes("barrier=gate,locked=yes,foot=yes", Profile::kFoot));
  EXPECT_FALSE(Passes("barrier=fence", Profile::kFoot));
  EXPECT_TRUE(Passes("barrier=bump_gate", Profile::kCar));
  EXPECT_TRUE(Passes("barrier=hampshire_gate", Profile::kCar));
  EXPECT_FALSE(Passes("barrier=stile,access=yes", Profile::kCar));
}

TEST_F(OsmTest, AValuesLetterCaseMakesNoDifference) {
  EXPECT_FALSE(Passes("barrier=gate,access=Private", Profile::kCar));
  EXPECT_TRUE(Passes("barrier=Gate", Profile::kCar));
  Way("wc", "highway=Residential,oneway=YES");
  Way("ce", "highway=residential,motor_vehicle=No");
  const Network network = Load().value();
  EXPECT_EQ(network.edge_count(), 1);
  EXPECT_EQ(Route(network, 'w', 'c'), "wc");
}

TEST_F(OsmTest, AccessTagsOnANodeNeedNoBarrier) {
  EXPECT_FALSE(Passes("access=no", Profile::kCar));
  EXPECT_FALSE(Passes("entrance=yes,access=private", Profile::kFoot));
  EXPECT_FALSE(Passes("motor_vehicle=no", Profile::kCar));
  EXPECT_TRUE(Passes("motor_vehicle=no", Profile::kFoot));
  EXPECT_FALSE(Passes("amenity=parking_entrance,access=private", Profile::kCar));
  EXPECT_TRUE(Passes("amenity=parking,access=private", Profile::kCar));
  EXPECT_TRUE(Passes("highway=crossing,foot=no", Profile::kFoot));
  EXPECT_TRUE(Passes("highway=crossing,motor_vehicle=no", Profile::kCar));
}

TEST_F(OsmTest, ARestrictionForbidsNoMoreUTurnsThanWouldDodgeIt) {
  for (const char* way : {"wc", "nc", "sc", "cefgh"}) Way(way);
  Restrict("wc", "c", "nc", "restriction=no_left_turn");
  EXPECT_THAT(Turns(Load().value()), UnorderedElementsAre("wcn", "cec"));
}

TEST_F(OsmTest, AnOnlyRestrictionForbidsEveryOtherTurn) {
  Crossroads();
  Restrict("wc", "c", "sc", "restriction:motorcar=only_right_turn");
  EXPECT_THAT(Turns(Load().value()), UnorderedElementsAre("wcw", "wcn", "wce"));
}

TEST_F(OsmTest, NoUTurnOnOneWayLeavesItOpenStraightOn) {
  Way("wce");
  Restrict("wce", "c", "wce", "restriction=no_u_turn");
  EXPECT_THAT(Turns(Load().value()), UnorderedElementsAre("wcw", "ece"));
}

TEST_F(OsmTest, CountsTheRestrictionsItSkips) {
  Crossroads();
  Way("gh");
  Restrict("wc", "c cefg", "gh", "restriction=no_straight_on");
  Restrict("wc", "c", "nc", "restriction=no_left_turn,except=psv;motorcar");
  Restrict("wc", "c", "nc", "restriction:hgv=no_left_turn");
  Restrict("wc", "c", "nc", "restriction:conditional=no_left_turn @ (07:00-09:00)");
  Restrict("wc", "c", "absent", "restriction=only_left_turn");
  const Network network = Load().value();
  EXPECT_THAT(Turns(network), ElementsAre());
  EXPECT_THAT(network.notes,
              Contains("turn restrictions: 0 applied, 5 skipped (3 conditional or for other "
                       "traffic; 1 on ways that are missing, closed or do not meet; 1 whose via is "
                       "neither one node nor ways)"));
}

TEST_F(OsmTest, WalkersIgnoreDriversRestrictions) {
  Crossroads();
  Restrict("wc", "c", "nc", "restriction=no_left_turn");
  EXPECT_THAT(Turns(Load(Profile::kFoot).value()), ElementsAre());
}

TEST_F(OsmTest, CutsAWayAtAMissingNode) {
  Way("wc?ef", "highway=primary,oneway=yes");
  const Network network = Load().value();
  EXPECT_THAT(Steps(network), ElementsAre("wc", "ef"));
  EXPECT_THAT(network.notes, Contains(HasSubstr("1 node missing")));
}

TEST_F(OsmTest, ReadsOverpassRepliesAndSkipsDeletedWays) {
  const auto network = Read("reply.osm", R"(<osm version='0.6'>
      <node id='2' lon='0.001' lat='0'><tag k='barrier' v='bollard'/></node>
      <way id='1'><nd ref='1' lon='0' lat='0'/><nd ref='2'/><nd ref='3' lon='0.002' lat='0'/>
        <tag k='highway' v='primary'/><tag k='oneway' v='yes'/></way>
      <way id='2' visible='false'><nd ref='1'/><nd ref='3'/><tag k='highway' v='primary'/></way>
      <node id='2' lon='0.001' lat='0'/></osm>)");
  EXPECT_EQ(Edges(network), "0>1:6.6717 2>3:6.6717");
}

TEST_F(OsmTest, DropsAnIslandAndKeepsTheTurnsOfTheRest) {
  Way("yz");
  Crossroads();
  Restrict("wc", "c", "nc", "restriction=no_left_turn");
  const Network network = Load().value();
  EXPECT_THAT(Steps(network), Not(Contains("yz")));
  EXPECT_THAT(Turns(network), Contains("wcn"));
  EXPECT_THAT(network.notes, Contains("dropped 2 nodes on small islands"));
}

TEST_F(OsmTest, NamesTheFileThatItCannotUse) {
  EXPECT_THAT(Edges(Load()), HasSubstr("Town.OSM: no way in it is open to the car profile"));
  EXPECT_THAT(Edges(Read("cut.osm", "<osm version='0.6'>\n<node id='1'")),
              HasSubstr("cut.osm: XML parsing error at line 2"));
  EXPECT_THAT(Edges(Read("cut.osm.pbf", std::string("\0\0\0\x0d\n", 5))),
              HasSubstr("cut.osm.pbf: PBF error"));
}

TEST_F(OsmTest, RefusesAPartialExtract) {
  Crossroads();
  body_ += "<remark> runtime error: Query timed out </remark>";
  EXPECT_THAT(Edges(Load()), HasSubstr("Overpass cut this extract short"));
}

TEST_F(OsmTest, ReadsMonacoWithRisingProgress) {
  SKIP_WITHOUT_PUBLIC_DATA();
  std::vector<double> shares;
  options_.progress = [&](double share) { shares.push_back(share); };
  const auto network = ReadGraphFile(test::PublicDataDir() / "roads/monaco.osm.pbf", options_);
  ASSERT_OK(network);
  EXPECT_GT(network->node_count, 5000);
  EXPECT_GT(network->no_turn_from.size(), 20);
  ASSERT_GT(shares.size(), 1);
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_EQ(shares.back(), 1);
}

}  // namespace

}  // namespace pathfinder::roads
