#include "absl/strings/str_replace.h"
#include "tests/client/formats/world_test.h"

namespace pathfinder::formats {
namespace {

class LinkTableTest : public WorldTest {
 protected:
  absl::StatusOr<GridFile> ReadTable(const std::string& table) {
    for (const std::string& name : floors_) Write(name, ".#.\n.#.");
    link_options_.tables = {Write("links.csv", table)};
    return ReadAll(floors_);
  }

  std::vector<std::string> floors_ = {"ground.txt"};
};

TEST_F(LinkTableTest, ReadsEveryColumn) {
  floors_ = {"ground.txt", "attic.txt"};
  const auto file = ReadTable(
      "id,from_level,from_x,from_y,to_level,to_x,to_y,cost,terrain,two_way\n"
      ",attic,0,0,Ground.txt,2,0\n"
      "1,0,0,1,1,2,0,2.5,9,yes\n");
  ASSERT_OK(file);
  EXPECT_THAT(file->map.links, ElementsAre(Link{1, {0, 1, 0}, {2, 0, 1}, 2.5, 9, true},
                                           Link{2, {0, 0, 1}, {2, 0, 0}, 1}));
  EXPECT_THAT(file->warnings, IsEmpty());
}

TEST_F(LinkTableTest, IsReadHoweverItWasSaved) {
  for (const std::string table : {
           "from_x,from_y,to_x,to_y,cost,two_way\n0,1,2,0,1.5,1",
           "\uFEFFFrom X;From Y;To X;To Y;Cost (s);Two-way\n0;1;2;0;1,5;TRUE\n",
           "sep=;\nSTART_X;START_Y;END_X;END_Y;COST;ONE WAY\n;;;;;\n0,0;1,0;2;0;1,50;\n",
           "Doors, 2024\n\n,x1,y1,x2,y2,weight,bidirectional,,\n0,0,1,2,0,\"1,5\",x,,\n,,,,,,\n",
           "Doors of the castle\ntoY\ttoX\tfromY\tfromX\ttwoWay\tcost\n0\t2\t1\t0\ty\t15e-1\n",
           "# x y dest_x dest_y cost two_way\n# the gate\n0.0  1.0  2.0  0.0  1.5  1.0\n",
           "from col | from row | to col | to row | cost | both ways\n0 | 1 | 2 | 0 | 1.5 | Yes\n",
       }) {
    for (const char* line_end : {"\n", "\r\n", "\r", "\n\n"}) {
      SCOPED_TRACE(table);
      const auto file = ReadTable(absl::StrReplaceAll(table, {{"\n", line_end}}));
      ASSERT_OK(file);
      EXPECT_THAT(file->map.links, ElementsAre(Link{1, {0, 1}, {2, 0}, 1.5, 0, true}));
      EXPECT_THAT(file->warnings, IsEmpty());
    }
  }
}

TEST_F(LinkTableTest, OnlyFourColumnsNeedNoHeader) {
  EXPECT_THAT(LinksOf(ReadTable("Doors\n0,1,2,0\n")), ElementsAre("0:0,1 > 0:2,0"));
  EXPECT_THAT(ReadTable("0,1,2\n0,1,2,0"), IsRefused("line 1: to_y is blank"));
  EXPECT_THAT(ReadTable("0,1,0,2,0,0"), IsRefused("line 1: with no header above"));
  EXPECT_THAT(ReadTable("from,to\na,b"), IsRefused("links.csv: has no header; name the columns"));
}

TEST_F(LinkTableTest, AnUnclearHeaderIsRefusedWithTheCause) {
  EXPECT_THAT(ReadTable("x,y,x,y\n0,0,2,0"), IsRefused("'x' and 'x' both mean from_x"));
  EXPECT_THAT(ReadTable("x,y,to_x,ty"), IsRefused("no column for to_y; not understood: 'ty'"));
  EXPECT_THAT(ReadTable("x,y,x2,y2,one_way,two_way"), IsRefused("both two_way and one_way"));
  floors_ = {"a.txt", "b.txt"};
  EXPECT_THAT(ReadTable("level,x,y,x2,y2"), IsRefused("to_level, which a map of 2 levels needs"));
}

TEST_F(LinkTableTest, ABadRowIsRefusedWithItsLineAndColumn) {
  const auto read = [&](const std::string& row) {
    return ReadTable("x,y,x2,y2,cost,terrain,two_way,id,to_level\n0,0,2,0,,,,5\n" + row);
  };
  EXPECT_THAT(read("0,0,2"), IsRefused("links.csv: line 3: to_y is blank"));
  EXPECT_THAT(read("0.5,0,2,0"), IsRefused("from_x: '0.5' is not a whole number"));
  EXPECT_THAT(read("0,0,3,0"), IsRefused("cell 3,0 is off the map, which runs from 0,0 to 2,1"));
  EXPECT_THAT(read("0,0,2,0,-1"), IsRefused("cost: -1 is neither 0"));
  EXPECT_THAT(read("0,0,2,0,\"1,000\""), IsRefused("a decimal comma or a thousands separator"));
  EXPECT_THAT(read("0,0,2,0,1,256"), IsRefused("terrain: 256 is not 0 to 255"));
  EXPECT_THAT(read("0,0,2,0,1,0,maybe"), IsRefused("two_way: 'maybe' is not yes"));
  EXPECT_THAT(read("0,0,2,0,1,0,no,5"), IsRefused("ID 5 is taken by line 2"));
  EXPECT_THAT(read("0,0,2,0,1,0,no,-5"), IsRefused("id: -5 is not an ID"));
  EXPECT_THAT(read("0,0,2,0,1,0,no,6,1"), IsRefused("no level 1; the map has 1 level"));
  EXPECT_THAT(read("0,0,2,0,1,0,no,6,roof"), IsRefused("no level is named 'roof'"));
  EXPECT_THAT(read("0,0,2,0,1,5,0,no,6,0"), IsRefused("has 10 fields where 9 are expected"));
}

TEST_F(LinkTableTest, AnErrorValueIsNoComment) {
  EXPECT_THAT(ReadTable("x,y,x2,y2\n#REF!,1,2,1\n0,0,2,0"), IsRefused("line 2: from_x: '#REF!'"));
  EXPECT_THAT(ReadTable("#N/A,#N/A,2,1\n0,0,2,0"), IsRefused("line 1: from_x: '#N/A'"));
  EXPECT_THAT(ReadTable("note,x,y,x2,y2\n#1,0,0"), IsRefused("line 2: to_x is blank"));
  for (const char* table : {"note,x,y,x2,y2\n# old,0,1,2,1\n#1,0,0,2,0", "# 0 1 2 1\n0 0 2 0"})
    EXPECT_THAT(LinksOf(ReadTable(table)), ElementsAre("0:0,0 > 0:2,0"));
}

TEST_F(LinkTableTest, ANumberThatIsAlsoAnotherLevelsNameIsRefused) {
  floors_ = {"1.txt", "2.txt"};
  const std::string header = "floor,x,y,to floor,to x,to y\n";
  EXPECT_THAT(ReadTable(header + "1,0,0,2,0,0"),
              IsRefused("'1' could be level 1 or the file 1.txt, which is level 0"));
  EXPECT_THAT(LinksOf(ReadTable(header + "1.txt,0,0,2.txt,0,0")), ElementsAre("0:0,0 > 1:0,0"));
}

TEST_F(LinkTableTest, WarnsOfUnknownColumnsAndEndsOnWalls) {
  EXPECT_THAT(
      ReadTable("note,x,y,x2,y2\n#1,1,0,2,0\n#2,0,0,2,0\n#3,0,0,1,1")->warnings,
      ElementsAre("links.csv: ignored 1 column: 'note'",
                  "links.csv: no path can take 2 links with an end on a wall: line 2, line 4"));
}

TEST_F(LinkTableTest, TooManyRowsAreRefused) {
  std::string table;
  for (size_t row = 0; row <= kMaxLinks; ++row) table += "0,0,2,0\n";
  EXPECT_THAT(ReadTable(table), IsRefused("line 100001: more than 100000 links"));
}

}  // namespace

}  // namespace pathfinder::formats
