#include <cmath>
#include <map>
#include <set>

#include "tests/client/cli/shell_test.h"

namespace pathfinder::test {
namespace {

using PublicGridsTest = ShellTest;

// The readers' own tests count each file's walls.
TEST_F(PublicGridsTest, EveryFileUploadsAndComesBackOrIsRefusedByName) {
  SKIP_WITHOUT_PUBLIC_DATA();
  const std::set<std::string> extensions = {".map",  ".tmx",  ".tmj", ".json",
                                            ".ldtk", ".yaml", ".pgm", ".png"};
  const std::map<std::string, std::string> refusals = {
      {"isometric_staggered_grass_and_water.tmx", "staggered"}, {"tileset.json", "tileset"}};
  std::map<std::string, std::string> ids;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(PublicDataDir())) {
    if (!extensions.contains(entry.path().extension())) continue;
    const std::string name = entry.path().filename();
    SCOPED_TRACE(name);
    const std::string upload =
        "pathfinder upload \"$DATA/" + relative(entry.path(), PublicDataDir()).string() + "\"";
    if (refusals.contains(name)) {
      EXPECT_THAT(Sh(upload), FailsSaying(refusals.at(name)));
      continue;
    }
    const std::string id = ids[name] = Ask(upload)["map"]["mapId"];
    EXPECT_THAT(
        Sh(absl::StrCat("pathfinder download ", id, " saved.json && pathfinder delete ", id)),
        Succeeds());
    EXPECT_THAT(Sh("pathfinder upload saved.json && pathfinder delete " + id),
                Exits(0, "uploaded " + id));
  }
  EXPECT_GE(ids.size(), 40);
  EXPECT_EQ(ids.at("tuxemon-town.tmx"), ids.at("tuxemon-town.json"));
}

TEST_F(PublicGridsTest, EveryScenarioMatches) {
  SKIP_WITHOUT_PUBLIC_DATA();
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(PublicDataDir() / "movingai")) {
    if (entry.path().extension() != ".scen") continue;
    ++files;
    const std::string name = entry.path().filename();
    const Json report = Ask("pathfinder scenario \"$DATA/movingai/" + name + "\"");
    EXPECT_EQ(report["wrongLines"], Json::array()) << name;
    EXPECT_EQ(report["blockedLines"], name == "dustwallowkeys.map.scen"
                                          ? Json({7, 110, 137, 320, 374, 430, 544, 653, 938, 1103})
                                          : Json::array())
        << name;
  }
  EXPECT_EQ(files, 11);
}

TEST_F(PublicGridsTest, ARobotCrossesTheWarehouseInMetresClearOfTheWalls) {
  SKIP_WITHOUT_PUBLIC_DATA();
  ASSERT_THAT(Sh("pathfinder upload \"$DATA/ros/warehouse.yaml\" --id warehouse"), Succeeds());
  const Json path =
      Ask("pathfinder find warehouse -13,-23 13,23 --world --agent-radius 0.25")["path"];
  EXPECT_NEAR(path["worldX"].front(), -13, 0.03);
  EXPECT_NEAR(path["worldY"].back(), 23, 0.03);
  EXPECT_GT(path["length"], std::hypot(26, 46));
  EXPECT_LT(path["length"], 90);

  // Checked against the image itself: 3 cm pixels from (-15.1, -25), the top row first.
  constexpr int kWidth = 1006;
  constexpr int kHeight = 1674;
  const std::string file = Contents(PublicDataDir() / "ros/warehouse.pgm");
  const std::string pixels = file.substr(file.size() - kWidth * kHeight);
  for (size_t i = 0; i < path["worldX"].size(); ++i) {
    const int column = static_cast<int>((path["worldX"][i].get<double>() + 15.1) / 0.03);
    const int row = kHeight - 1 - static_cast<int>((path["worldY"][i].get<double>() + 25) / 0.03);
    for (int dy = -8; dy <= 8; ++dy) {
      for (int dx = -8; dx <= 8; ++dx) {
        if (std::hypot(dx, dy) * 0.03 > 0.25) continue;
        ASSERT_GT(static_cast<uint8_t>(pixels.at((row + dy) * kWidth + column + dx)), 230) << i;
      }
    }
  }
}

}  // namespace

}  // namespace pathfinder::test
