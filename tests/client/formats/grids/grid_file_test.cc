#include <random>

#include "absl/strings/str_replace.h"
#include "client/formats/grids/summary.h"
#include "client/formats/text.h"
#include "tests/client/formats/reader_test.h"

namespace pathfinder::formats {
namespace {

class SampleTest : public ReaderTest, public ::testing::WithParamInterface<const char*> {
 protected:
  SampleTest() { std::filesystem::copy(Sample(""), folder_.path()); }

  const std::string name_ = GetParam();
  const std::string bytes_ = ReadFile(Sample(name_)).value();
};

TEST_P(SampleTest, GivesTheSameMapHoweverItWasSaved) {
  EXPECT_EQ(Drawn(Read(name_, bytes_)), kSampleMap);
  if (name_.ends_with(".png")) return;
  EXPECT_EQ(Drawn(Read(name_, absl::StrReplaceAll(bytes_, {{"\n", "\r\n"}}))), kSampleMap);
  EXPECT_EQ(Drawn(Read(name_, absl::StrReplaceAll(bytes_, {{"\n", "  \n\n"}}))), kSampleMap);
  EXPECT_EQ(Drawn(Read(name_, bytes_.substr(0, bytes_.size() - 1))), kSampleMap);
  if (name_.ends_with(".pgm")) return;
  EXPECT_EQ(Drawn(Read(name_, "\xEF\xBB\xBF" + bytes_)), kSampleMap);
  std::string utf16 = "\xFF\xFE";
  for (const char c : bytes_) utf16 += {c, '\0'};
  EXPECT_THAT(Read(name_, utf16), IsRefused("not UTF-8 text"));
}

TEST_P(SampleTest, DamageGivesAWholeMapOrOneLineThatNamesTheFile) {
  constexpr std::array<const char*, 12> kScraps = {"",  "-1", "0",  "99999999999", "1e308", "nan",
                                                   "[", "\"", "<a", ",",           "\n",    "null"};
  std::mt19937 random(1);
  for (int round = 0; round < 400; ++round) {
    std::string damaged = bytes_;
    const size_t length = round % 8 == 0 ? std::string::npos : random() % 3;
    damaged.replace(random() % damaged.size(), length, kScraps[random() % kScraps.size()]);
    const absl::StatusOr<GridFile> file = Read(name_, damaged);
    if (file.ok()) {
      ASSERT_EQ(file->map.cells.size(), file->map.Index(0, 0, file->map.levels)) << damaged;
    } else {
      ASSERT_THAT(file, IsRefused(name_ + ": ")) << damaged;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Formats, SampleTest,
                         ::testing::Values("drawing.txt", "moving_ai.map", "rows.json", "table.csv",
                                           "saved.json", "image.pgm", "image.png", "robot.yaml",
                                           "csv.tmx", "elements.tmx", "base64.tmx", "zlib.tmx",
                                           "gzip.tmx", "zstd.tmx", "chunks.tmj", "project.ldtk"),
                         [](const auto& sample) {
                           return absl::StrReplaceAll(sample.param, {{".", "_"}});
                         });

using GridFileTest = ReaderTest;

TEST_F(GridFileTest, ContentDecidesWhenTheNameDoesNot) {
  EXPECT_EQ(Drawn(Read("level", "[[0,1]]")), ".#");
  EXPECT_EQ(Drawn(Read("level.map", ".#")), ".#");
  EXPECT_EQ(Drawn(Read("level.txt", "0 1\n1 0")), ".#/#.");
  EXPECT_EQ(Drawn(Read("LEVEL.CSV", "10\n11")), "[10]/[11]");
  EXPECT_EQ(Drawn(Read("level.txt", "type octile\nheight 1\nwidth 2\nmap\n.@")), ".#");
}

TEST_F(GridFileTest, SaysWhyAFileIsNoMap) {
  EXPECT_THAT(ReadGridFile("absent.map"), IsRefused("absent.map: No such file"));
  EXPECT_THAT(ReadGridFile(folder_.path()), IsRefused("Is a directory"));
  EXPECT_THAT(Read("a.map", " \n"), IsRefused("is empty"));
  EXPECT_THAT(Read("a.xlsx", std::string("PK\3\4\0\0", 6)), IsRefused("save a spreadsheet as CSV"));
  EXPECT_THAT(Read("a.json", "{\"name\": 1}"), IsRefused("not a Tiled map"));
  EXPECT_THAT(ReadGridFile(Sample("moving_ai.map.scen")), IsRefused("a scenario, not a map"));
}

TEST_F(GridFileTest, RefusesAnOversizedFileUnread) {
  const std::filesystem::path path = Write("huge.csv", "");
  std::filesystem::resize_file(path, kMaxFileBytes + 1);
  EXPECT_THAT(ReadGridFile(path), IsRefused("limit of 384 MiB"));
  EXPECT_THAT(Read("deep.json", std::string("{\"a\":").append(14'000'000, '[')),
              IsRefused("too many values"));
}

TEST_F(GridFileTest, RefusesAnOptionThatWouldDoNothing) {
  options_.level = "1";
  EXPECT_THAT(Read("a.txt", ".#"), IsRefused("--level does not apply"));
}

TEST_F(GridFileTest, ASavedMapComesBackExactly) {
  GridMap map{.width = 16,
              .height = 16,
              .cells = {},
              .frame = {0.1, -1.0 / 3, 1e-17, 3.14},
              .movement = {}};
  for (int terrain = 0; terrain < kTerrainCount; ++terrain) map.cells += static_cast<char>(terrain);
  const std::filesystem::path path = folder_.path() / "saved.json";
  for (const Movement& movement :
       {Movement(),
        Movement{Diagonals::kAlways, 10, 14.1, {{7, 0.001}, {0, std::nullopt}, {1, 2}}, 3, {}},
        Movement{Diagonals::kNever, {}, {}, {}, {}, 0.0}}) {
    map.movement = movement;
    ASSERT_OK(WriteGridFile(map, path));
    EXPECT_TRUE(ReadGridFile(path).value().map == map);
  }
}

TEST_F(GridFileTest, ASavedWorldComesBackExactly) {
  GridMap map = Read("a.txt", ".#\n..\n3.\n#.")->map;
  map.height = map.levels = 2;
  map.layout = Layout::kHexEvenColumns;
  map.frame.y_scale = 1.0 / 3;
  map.barred = std::string("\0\1\2\3\4\5\6\xFF", 8);
  map.links = {{0, {0, 0, 0}, {1, 1, 1}}, {UINT32_MAX, {1, 0, 1}, {0, 1, 0}, 0.1, 255, true}};
  ASSERT_OK(WriteGridFile(map, folder_.path() / "saved.json"));
  EXPECT_TRUE(ReadGridFile(folder_.path() / "saved.json").value().map == map);
}

TEST_F(GridFileTest, ASavedWorldIsChecked) {
  const auto read = [&](const std::string& members) {
    return Read("a.json", R"({"width": 3, "height": 1, "cells": "AAAA", )" + members + "}");
  };
  const std::string link = R"({"start": {"cell": {}}, "end": {"point": {"x": 2.5}}})";
  EXPECT_THAT(read(R"("links": [)" + link + "]")->map.links, ElementsAre(Link{0, {}, {2, 0}}));
  EXPECT_THAT(read(R"("links": [)" + link + "," + link + "]"),
              IsRefused("links[1]: ID 0 is taken"));
  EXPECT_THAT(read(R"("links": [{"start": {"cell": {}, "level": 1}}])"),
              IsRefused("links[0]: start: no level 1"));
  EXPECT_THAT(read(R"("levels": 2)"), IsRefused("'cells' holds 3 bytes, not 3 x 1 x 2"));
  EXPECT_THAT(read(R"("barred": "AA==")"), IsRefused("'barred' holds 1 byte"));
  EXPECT_THAT(read(R"("layout": "HEX")"), IsRefused("'HEX' is no layout"));
}

TEST_F(GridFileTest, SavingReportsWhatWentWrong) {
  const GridMap map = Read("a.txt", ".#")->map;
  EXPECT_THAT(WriteGridFile(map, folder_.path() / "a.map").ToString(),
              HasSubstr("must end in .json"));
  EXPECT_THAT(WriteGridFile(map, folder_.path() / "absent/a.json").ToString(),
              HasSubstr("No such file"));
}

TEST_F(GridFileTest, SummaryGivesSizeWallsTerrainsAndRegions) {
  EXPECT_EQ(Summarize(*Read("a.map", "type octile\nheight 2\nwidth 4\nmap\n.S@.\n..W.\n")),
            "Read Moving AI map: 4 x 2 cells, 25.0% walls\n"
            "  terrains  0 open: 62.5%, cost 1\n"
            "            1 wall: 12.5%, blocked\n"
            "            2 swamp: 12.5%, cost 1\n"
            "            3 water: 12.5%, blocked\n"
            "  regions   2; the largest has 66.7% of the open cells\n");
}

TEST_F(GridFileTest, RegionsFollowTheDiagonalRule) {
  GridFile file = *Read("a.txt", ".#\n#.");
  EXPECT_THAT(Summarize(file), HasSubstr("regions   2"));
  file.map.movement.diagonals = Diagonals::kAlways;
  EXPECT_THAT(Summarize(file), HasSubstr("regions   1"));
}

}  // namespace

}  // namespace pathfinder::formats
