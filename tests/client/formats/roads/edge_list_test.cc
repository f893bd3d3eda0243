#include <array>

#include "tests/client/formats/roads/graph_file_test.h"

namespace pathfinder::roads {
namespace {

using EdgeListTest = GraphFileTest;

TEST_F(EdgeListTest, ReadsOneListHoweverItIsSaved) {
  for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
           {"e.csv", "from,to,cost\n0,1,2.5\n1,2,4\n"},
           {"E.CSV",
            "\xEF\xBB\xBFRoads, 2024\r\n\r\nSource;Target;Weight\r\n0;1;2,5\r\n;;\r\n1;2;4\r\n"},
           {"e.csv",
            ",Length (m),\"To node\",from_id,road\n0,2.5,1.0,0.0,\"High St, N\"\n1,4,2.0,1.0,\n"},
           {"e.tsv", "u\tv\tw\n# a comment\n0\t1\t2.5\t\nu\tv\tw\n1\t2\t4"},
           {"e.edges", "0 1 2.5\n1  2 4\n"},
           {"e.edges", "% sym weighted\n% 2 3 3\n0 1 2.5\n1 2 4\n"},
           {"e.edges", "# from to cost\n0 1 2.5\n1 2 4\n"},
           {"e.dat", "from,to,cost\n0,1,2.5\n1,2,4\n"},
           {"e", "0 1 {'weight': 2.5, 'lit': True}\n1 2 {'name': 'High St', 'weight': 4}\n"},
           {"e.json",
            R"({"nodes": [{"key": "a", "attributes": {"name": "A"}}, {"key": "b"}, {"key": "c"}],
               "edges": [{"source": "a", "target": "b", "attributes": {"weight": 2.5}},
                         {"source": "b", "target": "c", "attributes": {"weight": 4}}]})"},
           {"e.json",
            R"([{"from": 0, "to": 1, "cost": 2.5}, {"cost": "4", "to": 2, "from": "1"}])"},
           {"e.json", R"({"Edges": [[0, 1, 2.5], [1, 2, 4]]})"},
           {"e.json", R"(/* v2 */ [{"u": 0, "v": 1, "w": 2.5}, [1, 2, 4]])"},
           {"e.json", R"({"directed": true, "nodes": [{"id": 2}, {"id": 1}, {"id": 0}], "links":
               [{"source": 0, "target": 1, "weight": 2.5}, {"source": 1, "target": 2, "weight": 4}]})"},
           {"e.json",
            R"({"nodeCount": 3, "tails": [0, 1], "heads": [1, 2], "costs": [2.5, 4]})"}}) {
    EXPECT_TRUE(IsGraphFile(Write(name, text))) << text;
    EXPECT_EQ(Edges(Read(name, text)), "0>1:2.5 1>2:4") << text;
  }
}

TEST_F(EdgeListTest, LeavesGridsToTheGridReaders) {
  EXPECT_FALSE(IsGraphFile(Write("g.csv", "0,1,0\n0,0,0\n")));
  EXPECT_FALSE(IsGraphFile(Write("g.json", "[[0,1,0],[0,0,0]]")));
  EXPECT_FALSE(IsGraphFile(Write("g.json", R"({"layers": [{"name": "edges", "edges": []}]})")));
  EXPECT_FALSE(IsGraphFile(Write("g.txt", "..#\n...\n")));
  EXPECT_FALSE(IsGraphFile(Write("g.yaml", "# from hall to lab\nimage: g.pgm\n")));
  EXPECT_FALSE(IsGraphFile(Write("g", "P2\n# from hall to lab\n1 1\n255\n0\n")));
}

TEST_F(EdgeListTest, KnowsOtherGraphsByTheirContent) {
  const std::string dimacs = "c Rome\np sp 2 1\na 1 2 4\n";
  for (const auto& [name, text, result] : std::vector<std::array<std::string, 3>>{
           {"g.dimacs", dimacs, "0>1:4"},
           {"g.txt", dimacs, "0>1:4"},
           {"h.co", "p aux sp co 1\nv 1 0 0\n", "upload the .gr file"},
           {"map", "<?xml version='1.0'?>\n<osm version='0.6'/>", "open to the car"},
           {"map.xml", "<osm version='0.6'/>", "open to the car"}}) {
    EXPECT_TRUE(IsGraphFile(Write(name, text))) << name;
    EXPECT_THAT(Edges(Read(name, text)), HasSubstr(result));
  }
}

TEST_F(EdgeListTest, TellsNamesFromComments) {
  EXPECT_EQ(Edges(Read("e.csv", "from,to,cost\n#1,#2,4\n# a, b\nA,#1,2\n")), "0>1:4 2>0:2");
  const auto network = Read("e.csv", "from,to,cost\n#0,1,4\n1,2,3\n");
  ASSERT_EQ(Edges(network), "1>2:3");
  EXPECT_THAT(network->notes, Contains(HasSubstr("as comments, the first on line 2")));
}

TEST_F(EdgeListTest, AnErrorValueIsNeitherANodeNorAComment) {
  for (const std::string bad : {"#N/A", "#DIV/0!", "NaN", "nan"}) {
    for (const std::string& row : {bad + ",1,4\n", "0," + bad + ",4\n", bad + ",,\n"}) {
      EXPECT_THAT(Edges(Read("e.csv", "from,to,cost\n1,2,3\n" + row)),
                  HasSubstr("line 3: '" + bad + "' is an error value"));
    }
  }
  EXPECT_EQ(Edges(Read("e.csv", "from,to\nNA,Nan\n#wow!\n#TODO!\n")), "0>1:1");
  for (const char* comment : {"#WARNING! generated file", "#A/B test", "#Внимание! файл"}) {
    const std::string text = absl::StrCat(comment, "\nfrom to\n", comment, "\n0 1\n");
    EXPECT_EQ(Edges(Read("e.csv", text)), "0>1:1");
  }
}

TEST_F(EdgeListTest, AWholeNumberIsOneNodeHoweverItIsWritten) {
  for (const char* number : {"5.000000002E+09", "5,000000002E+09", "5000000002,00"}) {
    const auto network = Read("e.csv", absl::StrCat("from;to\n1;", number, "\n5000000002;1\n"));
    EXPECT_THAT(network.value().node_names, ElementsAre("1", "5000000002")) << number;
  }
  EXPECT_EQ(Edges(Read("e.csv", "from;to;cost\n0;7,0;3\n7;2,0;4\n")), "0>7:3 7>2:4");
  EXPECT_THAT(Read("e.csv", "from;to\n3,0;3,1\n2E5;200000\n").value().node_names,
              ElementsAre("3,0", "3,1", "2E5", "200000"));
  EXPECT_THAT(Edges(Read("e.csv", "from;to\n1;1,0\n1;1,1\n")),
              HasSubstr("'1,0' could be node '1', or a pair like '1,1'"));
}

TEST_F(EdgeListTest, ReadsDirectionsAndListsWhatItIgnores) {
  const auto network = Read(
      "e.csv", "from,to,cost,Direction,lanes\n0,1,4,Both,2\n1,2,3,forward,1\n2,3,5,backward,1\n");
  ASSERT_EQ(Edges(network), "0>1:4 1>0:4 1>2:3 3>2:5");
  EXPECT_THAT(network->notes, Contains("ignored columns: 'lanes'"));
  EXPECT_EQ(Edges(Read("e.json", R"({"options": {"type": "undirected"}, "edges": [[0, 1]]})")),
            "0>1:1 1>0:1");
}

TEST_F(EdgeListTest, NumbersNamedNodesInOrderOfAppearance) {
  const auto network = Read("e.csv", "from,to\ngate,keep\nkeep,5000000000\n");
  ASSERT_EQ(Edges(network), "0>1:1 1>2:1");
  EXPECT_THAT(network->node_names, ElementsAre("gate", "keep", "5000000000"));
  EXPECT_THAT(Summarize(*network), HasSubstr("0 is 'gate', 1 is 'keep'"));
}

TEST_F(EdgeListTest, KeepsNumbersThatHaveGaps) {
  EXPECT_EQ(Edges(Read("e.csv", "from,to,cost\n7,1,2\n")), "7>1:2");
}

TEST_F(EdgeListTest, AnEdgesOwnDirectionBeatsTheOption) {
  EXPECT_EQ(Edges(Read("e.csv", "from,to,cost,oneway\n0,1,2,no\n1,2,3,\n")), "0>1:2 1>0:2 1>2:3");
  EXPECT_EQ(Edges(Read("e.csv", "Source,Target,Type\n0,1,Undirected\n1,2,Directed\n")),
            "0>1:1 1>0:1 1>2:1");
  EXPECT_EQ(Edges(Read("e.csv", "source,target,cost,reverse_cost\n0,1,2,3\n1,2,-1,4\n")),
            "0>1:2 1>0:3 2>1:4");
  EXPECT_EQ(Edges(Read("e.json", R"({"directed": false, "edges": [[0, 1]]})")), "0>1:1 1>0:1");
  options_.undirected = true;
  EXPECT_EQ(Edges(Read("e.csv", "from,to,cost,oneway\n0,1,2,TRUE\n1,2,3,\n")), "0>1:2 1>2:3 2>1:3");
}

TEST_F(EdgeListTest, PositionsGiveMissingCosts) {
  const auto flat = Read("e.csv", "from,to,x1,y1,x2,y2\n1,0,3,4,0,0\n");
  ASSERT_EQ(Edges(flat), "1>0:5");
  EXPECT_THAT(flat->x, ElementsAre(0, 3));
  EXPECT_EQ(Edges(Read("e.json", R"({"nodes": [[0, 0], [3, 4]], "edges": [[0, 1]]})")), "0>1:5");
  const auto round = Read("e.csv", "from,to,from_lat,from_lon,to_lat,to_lon\na,b,0,9,1,9\n");
  ASSERT_EQ(Edges(round), "0>1:111195");
  EXPECT_TRUE(round->geographic);
}

TEST_F(EdgeListTest, RefusesWhatItWouldHaveToGuess) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"from;to;cost\n0;1;1,234\n", "line 2: the cost is '1,234', whose comma"},
           {"from,to,cost\n0,1,2,5\n", "line 2: 4 fields, but the header has 3"},
           {"from,to,cost\n0,1,2\n1,2\n", "line 3: the cost is ''"},
           {"from,to,cost\n0,,2\n", "line 2: a node's name or number is missing"},
           {"from,to,cost\n0,1,nan\n", "not a plain number"},
           {"from,to,toll\n0,1,2\n", "there is no 'cost', but 'toll' holds a number"},
           {"from,to,cost\n", "holds no edges"},
           {"from;to;cost\n0;1;1.200\n2;3;1,5\n", "line 3: '1.200' and '1,5' mix decimal marks"},
           {"a,b\n0,1\n1,2\n", "the first row looks like a header"},
           {"from,to,direction\n0,1,north\n", "the direction is 'north'"},
           {"0 1 {'weight': f(4)}\n", "line 1: expected NetworkX's"},
           {"%%MatrixMarket matrix\n2 2 1\n1 2 4\n", "Matrix Market"},
           {"from,to,x1,y1,x2,y2\n0,1,0,0,1,1\n1,0,2,2,0,0\n",
            "node '1' was given another position"},
           {R"({"nodes": ["a"], "edges": [["a", "b"]]})", "edges[0]: node 'b' is not in the list"},
           {R"({"nodes": ["a", "a"], "edges": []})", "nodes[1]: node 'a' is listed twice"},
           {R"({"edges": [[0, 1, 2], [1, 2]]})", "others have none"},
           {R"({"edges": [[0, 1, 2, 3]]})", "edges[0]: holds 4 values, not 3"},
           {R"({"edges": [[[0], [1]]]})", "edges[0]: a node's name or number is missing"},
           {R"({"nodeCount": 2, "tails": [-1]})", "tails[0] cannot be -1"},
           {R"({"edges": [[0, 1)", "line 1, column"}}) {
    EXPECT_THAT(Edges(Read("e.txt", text)), HasSubstr(cause));
  }
}

}  // namespace

}  // namespace pathfinder::roads
