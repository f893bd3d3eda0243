// OpenStreetMap files as editors, Overpass and history extracts save them.

#include "absl/strings/substitute.h"
#include "tests/client/formats/roads/graph_file_test.h"

namespace pathfinder::roads {
namespace {

class OsmFilesTest : public GraphFileTest {
 protected:
  // Nodes 1, 2 and 3 lie in a row, each 111 m from the last.
  absl::StatusOr<Network> ReadXml(const std::string& body, const std::string& name = "a.osm") {
    return Read(name,
                "<osm version='0.6'><node id='1' version='1' lon='0' lat='0'/>"
                "<node id='2' version='1' lon='0.001' lat='0'/>"
                "<node id='3' version='1' lon='0.002' lat='0'/>" +
                    body + "</osm>");
  }

  static std::string OneWay(const std::string& attributes, int from, int to) {
    return absl::Substitute("<way $0><nd ref='$1'/><nd ref='$2'/>$3</way>", attributes, from, to,
                            kTags);
  }

  static constexpr char kTags[] = "<tag k='highway' v='primary'/><tag k='oneway' v='yes'/>";
  static constexpr char kFirstStep[] = "0>1:6.6717";
  static constexpr char kBothSteps[] = "0>1:6.6717 1>2:6.6717";
  const std::string first_ = OneWay("id='11' version='1'", 1, 2);
  const std::string both_ = first_ + OneWay("id='12' version='1'", 2, 3);
};

TEST_F(OsmFilesTest, WhatJosmDeletedIsGone) {
  EXPECT_EQ(Edges(ReadXml(first_ + OneWay("id='-5' action='modify'", 2, 3))), kBothSteps);
  EXPECT_EQ(Edges(ReadXml(first_ + OneWay("id='12' action='delete'", 2, 3))), kFirstStep);
  EXPECT_EQ(Edges(ReadXml(first_ + OneWay("id='12'", 2, 4) +
                          "<node id='4' action='delete' lon='0.002' lat='0'/>")),
            kFirstStep);
  for (const auto& [action, turns] : {std::pair("modify", 1), std::pair("delete", 0)}) {
    const std::string relation = absl::Substitute(
        "<relation id='1' action='$0'><member type='way' ref='11' role='from'/>"
        "<member type='node' ref='2' role='via'/><member type='way' ref='12' role='to'/>"
        "<tag k='type' v='restriction'/><tag k='restriction' v='no_straight_on'/></relation>",
        action);
    EXPECT_EQ(ReadXml(both_ + relation).value().no_turn_from.size(), turns);
  }
}

TEST_F(OsmFilesTest, OnlyTheNewestVersionStands) {
  const auto history = [&](const std::string& more) {
    return Edges(ReadXml(both_ + more, "a.osh"));
  };
  EXPECT_EQ(history(""), kBothSteps);
  EXPECT_EQ(history("<way id='12' version='2' visible='false'/>"), kFirstStep);
  EXPECT_EQ(history("<way id='12' version='2'><nd ref='2'/><nd ref='3'/></way>"), kFirstStep);
  EXPECT_EQ(
      history("<way id='12' version='2' visible='false'/>" + OneWay("id='12' version='3'", 3, 2)),
      "0>1:6.6717 2>1:6.6717");
  EXPECT_EQ(
      history("<way id='13' version='2' visible='false'/>" + OneWay("id='13' version='1'", 3, 1)),
      kBothSteps);
  EXPECT_EQ(history("<node id='3' version='2' visible='false'/>"), kFirstStep);
  EXPECT_EQ(
      history("<node id='2' version='2' lon='0.001' lat='0'><tag k='barrier' v='block'/></node>"
              "<node id='2' version='3' lon='0.001' lat='0'/>"),
      kBothSteps);
}

TEST_F(OsmFilesTest, AWayThatOverpassListsAgainCountsOnce) {
  EXPECT_EQ(Edges(ReadXml(both_ + both_ + "<way id='12'><nd ref='2'/><nd ref='3'/></way>")),
            kBothSteps);
}

TEST_F(OsmFilesTest, OverpassMayPutPositionsInWaysAndMembers) {
  const auto network = Read("a.osm", absl::Substitute(R"(<osm version='0.6'><meta osm_base='x'/>
      <way id='11'><bounds/><nd ref='1' lon='0' lat='0'/><nd ref='2' lon='0.001' lat='0'/>$0</way>
      <way id='12'><nd ref='2' lon='0.001' lat='0'/><nd ref='3' lon='0.002' lat='0'/>$0</way>
      <relation id='1'><member type='way' ref='11' role='from'><nd lon='0' lat='0'/></member>
        <member type='node' ref='2' role='via' lon='0.001' lat='0'/>
        <member type='way' ref='12' role='to'><nd lon='0.002' lat='0'/></member>
        <tag k='type' v='restriction'/><tag k='restriction' v='no_straight_on'/></relation></osm>)",
                                                      kTags));
  ASSERT_EQ(Edges(network), kBothSteps);
  EXPECT_THAT(network->no_turn_to, ElementsAre(1));
}

TEST_F(OsmFilesTest, WaysWithNoNodeIdsMeetWhereTheyShareAPosition) {
  const auto network = Read("a.osm", absl::Substitute(R"(<osm version='0.6'>
      <way id='11'><nd lon='0' lat='0'/><nd lon='0.001' lat='0'/>$0</way>
      <way id='12'><nd lon='0.001' lat='0'/><nd lon='0.002' lat='0'/>$0</way></osm>)",
                                                      kTags));
  ASSERT_EQ(Edges(network), kBothSteps);
  EXPECT_THAT(network->warnings, ElementsAre(HasSubstr("no node IDs")));
  EXPECT_EQ(network->node_names[1], "0.0010000,0.0000000");
  EXPECT_THAT(Edges(ReadXml(OneWay("id='11'", 8, 9))), HasSubstr("its ways' nodes are missing"));
}

TEST_F(OsmFilesTest, OverpassJson) {
  const std::string start = R"({"version": 0.6, "osm3s": {}, "elements": [
      {"type": "way", "id": 11, "tags": {"highway": "primary", "oneway": "yes"}, )";
  const std::string with_nodes = start + R"("nodes": [1, 5000000002]},
      {"type": "node", "id": 1, "lat": 0, "lon": 0},
      {"type": "node", "id": 5000000002, "lat": 0, "lon": 0.001}])";
  EXPECT_TRUE(IsGraphFile(Write("export.json", with_nodes + "}")));
  EXPECT_EQ(Edges(Read("interpreter", with_nodes + "}")), kFirstStep);
  EXPECT_EQ(
      Edges(
          Read("a.json",
               start + R"("geometry": [{"lat": 0, "lon": 0}, {"lat": 0, "lon": 0.001}, null]}]})")),
      kFirstStep);
  EXPECT_THAT(Edges(Read("a.json", with_nodes + R"(, "remark": "runtime error: timed out"})")),
              HasSubstr("Overpass cut this extract short"));
}

TEST_F(OsmFilesTest, ARoadCrossesLongitude180) {
  const std::string ends =
      "<node id='4' lon='179.999' lat='0'/><node id='7' lon='-179.999' lat='0'/>";
  EXPECT_EQ(Edges(ReadXml(ends + OneWay("id='11'", 4, 7))), "0>1:13.3434");
  EXPECT_EQ(
      Edges(ReadXml(ends + "<node id='5' lon='180' lat='0'/><node id='6' lon='-180' lat='0'/>" +
                    OneWay("id='11'", 4, 5) + OneWay("id='12'", 6, 7))),
      kBothSteps);
}

TEST_F(OsmFilesTest, ABadNumberIsNamed) {
  EXPECT_THAT(Edges(ReadXml(first_ + "\n<node id='4' lon='0,5' lat='0'/>")),
              HasSubstr("line 2: lon '0,5'"));
  EXPECT_THAT(Edges(ReadXml(OneWay("id='x'", 1, 2))), HasSubstr("'id' is 'x'"));
}

TEST_F(OsmFilesTest, JsonNumbersMayBeTextButNothingElse) {
  const auto read = [&](const std::string& node) {
    return Edges(Read("a.json",
                      R"({"osm3s": {}, "elements": [{"type": "node", "id": 1.0, "lat": 0, "lon": 0},
        {"type": "way", "id": 1, "nodes": ["1", 2], "tags": {"highway": "primary", "oneway": "yes"}},
        {"id": 2, "lon": "0.001", )" +
                          node + "}]}"));
  };
  EXPECT_EQ(read(R"("type": "node", "lat": 0)"), kFirstStep);
  EXPECT_THAT(read(R"("type": "node", "lat": "n/a")"), HasSubstr("element 2: 'lat' is 'n/a'"));
  EXPECT_THAT(read(R"("type": "Node", "lat": 0)"), HasSubstr("its type is 'Node'"));
}

TEST_F(OsmFilesTest, AnEndlessWayIsRefused) {
  std::string way = "<way id='1'>";
  for (int i = 0; i <= 100'000; ++i) way += "<nd ref='1'/>";
  EXPECT_THAT(Edges(ReadXml(way + "</way>")), HasSubstr("over 100000 tags, nodes and members"));
}

TEST_F(OsmFilesTest, FilesMayBeCompressed) {
  const std::string xml =
      "<osm><node id='1' lon='0' lat='0'/><node id='2' lon='0.001' lat='0'/>" + first_ + "</osm>";
  for (const std::string suffix : {".gz", ".bz2"}) {
    EXPECT_EQ(Edges(Read("a.osm" + suffix, Packed(xml, suffix))), kFirstStep);
    Write("b.co" + suffix, Packed("v 1 0 0\nv 2 3 4\n", suffix));
    const auto dimacs = Read("b.gr" + suffix, Packed("p sp 2 1\na 1 2 7\n", suffix));
    ASSERT_EQ(Edges(dimacs), "0>1:7");
    EXPECT_THAT(dimacs->y, ElementsAre(0, 4));
    const std::string csv = Packed("from,to,cost\n0,1,7\n", suffix);
    EXPECT_TRUE(IsGraphFile(Write("c.csv" + suffix, csv)));
    EXPECT_EQ(Edges(Read("c.csv" + suffix, csv)), "0>1:7");
    EXPECT_THAT(Edges(Read("c.csv" + suffix, csv.substr(0, csv.size() - 6))),
                HasSubstr("cut short"));
  }
}

}  // namespace
}  // namespace pathfinder::roads
