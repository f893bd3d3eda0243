#ifndef PATHFINDER_TESTS_CLIENT_FORMATS_TILED_TILED_TEST_H_
#define PATHFINDER_TESTS_CLIENT_FORMATS_TILED_TILED_TEST_H_

#include <string>

#include "absl/strings/substitute.h"
#include "tests/client/formats/reader_test.h"

namespace pathfinder::formats {

// Tile 2 collides, 3 has a shape, 4 and 5 have costs, and 6 is solid. Tile 10 is two cells wide and
// tall, with a shape on its top right quarter.
inline constexpr char kTilesets[] = R"(
  <tileset firstgid="1" name="small" tilewidth="10" tileheight="10">
    <tile id="0"><properties><property name="collides" value="false"/></properties></tile>
    <tile id="1"><properties><property name="collides" value="true"/></properties></tile>
    <tile id="2"><objectgroup><object x="-1" y="4" width="12" height="2"/></objectgroup></tile>
    <tile id="3"><properties><property name="cost" value="4"/></properties></tile>
    <tile id="4"><properties><property name="Cost" value="0.5"/></properties></tile>
    <tile id="5"><properties><property name="solid" value="1"/><property name="mud" value="7"/></properties></tile>
  </tileset>
  <tileset firstgid="10" name="large" tilewidth="20" tileheight="20">
    <tile id="0"><objectgroup><object x="10" y="0" width="10" height="10"/></objectgroup></tile>
  </tileset>)";

class TiledTest : public ReaderTest {
 protected:
  absl::StatusOr<GridFile> ReadLayers(const std::string& layers) {
    return Read("a.tmx", absl::Substitute(R"(<map $0 width="$1" height="$2">$3$4</map>)", grid_,
                                          width_, height_, kTilesets, layers));
  }

  std::string TileLayer(const std::string& name, const std::string& data,
                        const std::string& encoding = R"(encoding="csv")") const {
    return absl::Substitute(R"(<layer name="$0" width="$1" height="$2"><data $3>$4</data></layer>)",
                            name, width_, height_, encoding, data);
  }

  absl::StatusOr<GridFile> ReadShapes(const std::string& objects) {
    width_ = height_ = 4;
    return ReadLayers(R"(<objectgroup name="Collisions">)" + objects + "</objectgroup>");
  }

  std::string grid_ = R"(orientation="orthogonal" tilewidth="10" tileheight="10")";
  int width_ = 3;
  int height_ = 1;
};

}  // namespace pathfinder::formats

#endif  // PATHFINDER_TESTS_CLIENT_FORMATS_TILED_TILED_TEST_H_
