#include "tests/client/formats/reader_test.h"

namespace pathfinder::formats {
namespace {

using PlainGridsTest = ReaderTest;

TEST_F(PlainGridsTest, ADrawingMayHaveATitleAndAnIndent) {
  EXPECT_EQ(Drawn(Read("a.txt", "# Level one\n\n  .#9\r  012\r")), ".#9/.#2");
}

TEST_F(PlainGridsTest, DrawingErrorsNameThePlace) {
  EXPECT_THAT(Read("a.txt", "...\n\n..\n"),
              IsRefused("line 3: has 2 cells, but the rows above have 3"));
  EXPECT_THAT(Read("a.txt", "..o\n...\n"), IsRefused("line 1, column 3: 'o'"));
  EXPECT_THAT(Read("a.txt", "###\n# #\n###\n"), IsRefused("line 2, column 2: ' '"));
  EXPECT_THAT(Read("a.txt", "XXXX\nX..X\nXXXX\n"), IsRefused("line 1, column 1: 'X'"));
  EXPECT_THAT(Read("a.txt", std::string(8193, '.')), IsRefused("1 to 8192"));
}

TEST_F(PlainGridsTest, JsonRows) {
  EXPECT_EQ(Drawn(Read("a.json", "[[0, 1.0, 255], [2, 0, 0]]")), ".#[255]/2..");
  EXPECT_EQ(Drawn(Read("a.json", "// Level one\n[[\"0\", \"1\"]]")), ".#");
  EXPECT_THAT(Read("a.json", "[[0,0],[0]]"), IsRefused("row 2: has 1 cell"));
  EXPECT_THAT(Read("a.json", "[[0,256]]"), IsRefused("row 1, column 2: 256 is not a terrain"));
  EXPECT_THAT(Read("a.json", "[[0,1.5]]"), IsRefused("row 1, column 2: found 1.5"));
  EXPECT_THAT(Read("a.json", "[0,1]"), IsRefused("rows of whole numbers"));
  EXPECT_THAT(Read("a.json", "[[0,1],\n[0,"), IsRefused("line 2, column 4"));
  EXPECT_THAT(Read("a.json", "[]"), IsRefused("no rows"));
}

TEST_F(PlainGridsTest, WallValuesReplaceOneAsTheWall) {
  options_.wall_values = {0, -1};
  EXPECT_EQ(Drawn(Read("a.json", "[[0,1,-1,5]]")), "#.#5");
  EXPECT_EQ(Drawn(Read("a.csv", "0,1,-1,5")), "#.#5");
}

TEST_F(PlainGridsTest, TablesAsSpreadsheetsAndScriptsSaveThem) {
  for (const char* text : {
           "0;1;3\r\n0;0;1\r\n",
           "0\t1\t3\n0\t0\t1",
           "0|1|3\n0|0|1",
           "0, 1, 3\r0, 0, 1\r",
           " 0  1  3\n 0  0  1\n",
           "\"0\",\"1\",\"3\"\n\"0\",\"0\",\"1\"\n",
           "0.0e+00,1.0e+00,3.0\n0.00,0,1\n",
           "0,0;1,0;3,0\n0,0;0,0;1,0\n",
           ".,#,3\n.,.,#\n",
           "0,1,3,\n0,0,1\n",
           "sep=;\n0;1;3\n0;0;1\n",
           "My level, first try;;\n;;\n0;1;3\n0;0;1\n",
           "My \"best\" level\n2024-05-01\n0,1,3\n0,0,1\n",
           ",,,,\n,0,1,3,\n,,,,\n\n,0,0,1,\n,,,,\n",
           "A,B,C\n0,1,3\n0,0,1\n",
           ",0,1,2\n0,0,1,3\n1,0,0,1\n",
           "y/x,0,1,2\n0,0,1,3\n1,0,0,1\n",
           "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,3\n\"2\",0,0,1\n",
           "row,A,B,C\n1,0,1,3\n2,0,0,1\n",
           "y,x0,x1,x2\n0,0,1,3\n1,0,0,1\n",
           "#,A,B,C\n1,0,1,3\n2,0,0,1\n",
           ",,A,B,C\n,1,0,1,3\n,2,0,0,1\n",
           ",,,,\n,,0,1,2\n,0,0,1,3\n\n,1,0,0,1\n",
           "3,2,\n0,1,3\n0,0,1\n",
           "2 3\n0 1 3\n0 0 1\n",
           "# 3 2 grid\n0 1 3\n0 0 1\n",
           "# 3, 2, grid\n0,1,3\n0,0,1\n",
           "Level,1,\n0,1,3\n0,0,1\n",
           "north,0,1,3\nsouth,0,0,1\n",
       }) {
    const auto file = Read("a.csv", text);
    EXPECT_EQ(Drawn(file), ".#3/..#") << text;
  }
}

TEST_F(PlainGridsTest, AHeaderDoesNotCostTheFirstColumn) {
  EXPECT_EQ(Drawn(Read("a.csv", "A,B\n0,0\n1,0\n2,0\n3,0\n")), "../#./2./3.");
}

TEST_F(PlainGridsTest, ASheetWithOnlyItsWallsFilledInKeepsItsBlankRows) {
  const auto file = Read("a.csv", ",1,\n,,\n1,,1\n");
  ASSERT_EQ(Drawn(file), ".#./.../#.#");
  EXPECT_THAT(file->warnings, ElementsAre(HasSubstr("blank cells are read as open")));
  EXPECT_EQ(Drawn(Read("a.csv", ",1,\n,1,\n,,\n")), ".#./.#./...");
}

TEST_F(PlainGridsTest, WarnsOfARowThatMayNumberTheColumns) {
  EXPECT_THAT(Read("a.csv", "0,1,2,3\n0,0,0,0\n")->warnings,
              ElementsAre(HasSubstr("line 1 is read as cells")));
}

TEST_F(PlainGridsTest, TableErrorsNameThePlace) {
  EXPECT_THAT(Read("a.csv", "0,0,0\r\n\r\n0,0\r\n"),
              IsRefused("line 3: has 2 cells, but the rows above have 3"));
  EXPECT_THAT(Read("a.csv", "0,0\n0,0,1\n"), IsRefused("line 2: has 3 cells"));
  EXPECT_THAT(Read("a.csv", "0,o,0\n0,0,0\n"), IsRefused("line 1: column 2: 'o'"));
  EXPECT_THAT(Read("a.csv", "0,0,0\no,0,0\n"), IsRefused("line 2: column 1: 'o'"));
  EXPECT_THAT(Read("a.csv", "0,0.5\n"), IsRefused("line 1: column 2: '0.5'"));
  EXPECT_THAT(Read("a.csv", "0;1,000\n"), IsRefused("'1,000'"));
  EXPECT_THAT(Read("a.csv", "0,-1\n"), IsRefused("--wall-value=-1"));
  EXPECT_THAT(Read("a.csv", "0,0\n0,\"1\n"), IsRefused("line 2: a quote is never closed"));
  EXPECT_THAT(Read("a.csv", "a,b\n"), IsRefused("no rows of numbers"));
}

TEST_F(PlainGridsTest, WarnsOfNumbersThatMayBeLabels) {
  for (const char* text : {"line,A,B\n1,0,0\n2,0,0\n", "0,0,0\n1,0,0\n2,0,0\n"}) {
    EXPECT_THAT(Read("a.csv", text)->warnings, ElementsAre(HasSubstr("column 1 is read as cells")));
  }
  EXPECT_THAT(Read("a.csv", "0,1,2\n0,0,1\n")->warnings,
              ElementsAre(HasSubstr("line 1 is read as cells")));
  EXPECT_THAT(Read("a.csv", "0,1\n1,0\n")->warnings, IsEmpty());
  EXPECT_THAT(Read("a.csv", ",A,B\n1\n2\n"), IsRefused("no cells"));
}

TEST_F(PlainGridsTest, LettersInAMapAreNeitherTitlesNorLabels) {
  EXPECT_THAT(Read("a.csv", "S,0,0,G\n0,1,1,0\n"), IsRefused("line 1: column 1: 'S'"));
  EXPECT_THAT(Read("a.csv", "S,,,G\n,1,1,\n"), IsRefused("line 1: column 1: 'S'"));
  EXPECT_THAT(Read("a.csv", "Level\n,X,X,X\n,0,1,0\n"), IsRefused("line 2: column 2: 'X'"));
  EXPECT_THAT(Read("a.csv", "wall,wall\n0,1\n"), IsRefused("line 1: column 1: 'wall'"));
  EXPECT_THAT(Read("a.csv", "W,W,W\nW,0,0\nW,0,0\n"), IsRefused("column 1: 'W'"));
  EXPECT_THAT(Read("a.txt", "S.T.W.G\n..#....\n"), IsRefused("line 1, column 1: 'S'"));
  EXPECT_EQ(Drawn(Read("a.txt", "Level1\n..#...\n")), "..#...");
}

TEST_F(PlainGridsTest, SpacesAreNotFloor) {
  for (const char* text : {"#   #\n#   #\n", "# # #\n#   #\n", "  ###\n###  \n  ###\n"}) {
    EXPECT_THAT(Read("a.txt", text), IsRefused("use '.' for open")) << text;
  }
  EXPECT_EQ(Drawn(Read("a.txt", "# . #\n# # #\n")), "#.#/###");
}

TEST_F(PlainGridsTest, OtherScriptsAreReadAndQuotedAsValidText) {
  EXPECT_EQ(Drawn(Read("a.txt", "Карта\n..#\n")), "..#");
  EXPECT_THAT(Read("a.txt", "┌─┐\n...\n"), IsRefused("line 1, column 1: '┌─┐'"));
  EXPECT_THAT(Read("a.txt", "...\n.\xE9.\n"), IsRefused("column 2: '\uFFFD'"));
  EXPECT_THAT(Read("a.csv", "0,0\n0," + std::string(59, 'a') + "жж"), IsRefused("a\uFFFD...'"));
  EXPECT_THAT(Read("a.json", "[[ж]]"), IsRefused("\uFFFD'"));
}

TEST_F(PlainGridsTest, ABadValueInTheFirstRowIsNoTitle) {
  for (const auto& [row, error] : {std::pair("#REF!,0,0,0", "line 1: column 1: '#REF!'"),
                                   {"0,0,#N/A,#N/A", "line 1: column 3: '#N/A'"},
                                   {"#REF!,#N/A,#DIV/0!,#NAME?", "line 1: column 1: '#REF!'"},
                                   {"NaN,0,null,0", "line 1: column 1: 'NaN'"},
                                   {"0,wall,door,0", "line 1: column 2: 'wall'"},
                                   {"Level\n0.5,1.5,2.5,3.5", "line 2: column 1: '0.5'"}}) {
    EXPECT_THAT(Read("a.csv", row + std::string("\n0,1,1,0\n0,0,0,0\n")), IsRefused(error));
  }
  EXPECT_THAT(Read("a.txt", "nan 0 inf\n0 1 0\n"), IsRefused("line 1: column 1: 'nan'"));
  EXPECT_EQ(Drawn(Read("a.txt", "Level 1 map\n0 1 0\n")), ".#.");
  EXPECT_EQ(Drawn(Read("a.txt", "#WARNING! generated file\n0 1 0\n")), ".#.");
  EXPECT_THAT(Read("a.txt", "#REF! 0 0\n0 1 0\n"), IsRefused("'#REF!'"));
}

TEST_F(PlainGridsTest, ABadValueInEveryRowIsNamed) {
  for (const auto& [row, error] : {std::pair("#REF!,0,1,0\n", "line 1: column 1: '#REF!'"),
                                   {"0,#N/A,#N/A\n", "line 1: column 2: '#N/A'"},
                                   {"0,wall,wall\n", "line 1: column 2: 'wall'"},
                                   {"0,\u22121,\u22121\n", "line 1: column 2: '\u22121'"},
                                   {"\u22121,0,0\n", "line 1: column 1: '\u22121'"}}) {
    EXPECT_THAT(Read("a.csv", std::string(row) + row), IsRefused(error));
  }
}

TEST_F(PlainGridsTest, TiledsExportHasTileIdsAndEmptyCells) {
  const std::string text = "-1,0,300\n-2147483648,1,-1610612731\n";
  EXPECT_THAT(Read("a.csv", text), IsRefused("line 1: column 1: a negative number"));
  EXPECT_THAT(Read("a.csv", text), IsRefused("Tiled's CSV export"));
  options_.wall_values = {0, 5};
  EXPECT_EQ(Drawn(Read("a.csv", text)), ".#./#.#");
  EXPECT_THAT(Read("a.csv", text)->warnings, ElementsAre(HasSubstr("--wall-value=-1")));
}

TEST_F(PlainGridsTest, AMarkdownFenceIsNamed) {
  EXPECT_THAT(Read("a.json", "```json\n[[0,1]]\n```"), IsRefused("Markdown fence"));
}

}  // namespace

}  // namespace pathfinder::formats
