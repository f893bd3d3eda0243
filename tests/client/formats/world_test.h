#ifndef PATHFINDER_TESTS_CLIENT_FORMATS_WORLD_TEST_H_
#define PATHFINDER_TESTS_CLIENT_FORMATS_WORLD_TEST_H_

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/substitute.h"
#include "client/formats/grids/summary.h"
#include "client/formats/grids/worlds/world.h"
#include "tests/client/formats/reader_test.h"

namespace pathfinder::formats {

inline constexpr char kSquareTiles[] = R"(orientation="orthogonal" tilewidth="10" tileheight="10")";

// A tile layer drawn as rows between slashes: '.' is no tile, '#' is tile 1, and a digit that tile.
// With a `corner` such as "x='-1' y='0'", it is a chunk of an infinite map.
inline std::string DrawnLayer(const std::string& rows, const std::string& attributes = "",
                              const std::string& corner = "") {
  std::string tiles;
  for (const char symbol : rows) {
    if (symbol != '/') tiles += {symbol == '.' ? '0' : symbol == '#' ? '1' : symbol, ','};
  }
  tiles.pop_back();
  const std::string size =
      absl::Substitute("width='$0' height='$1'", rows.substr(0, rows.find('/')).size(),
                       std::ranges::count(rows, '/') + 1);
  if (!corner.empty()) tiles = absl::Substitute("<chunk $0 $1>$2</chunk>", corner, size, tiles);
  return absl::Substitute("<layer $0 $1><data encoding='csv'>$2</data></layer>", attributes, size,
                          tiles);
}

// From "name=value;name=value".
inline std::string PropertyList(const std::string& pairs) {
  std::string xml;
  for (const absl::string_view pair : absl::StrSplit(pairs, ';', absl::SkipEmpty())) {
    const std::pair<std::string, std::string> property = absl::StrSplit(pair, '=');
    absl::SubstituteAndAppend(&xml, "<property name='$0' value='$1'/>", property.first,
                              property.second);
  }
  return "<properties>" + xml + "</properties>";
}

// Tile 1 is a wall, and `tiles` are the insides of those from 2.
inline std::string TilesetOf(const std::vector<std::string>& tiles) {
  std::string xml =
      "<tileset firstgid='1'><tile id='0'>" + PropertyList("collides=true") + "</tile>";
  for (size_t i = 0; i < tiles.size(); ++i) {
    absl::SubstituteAndAppend(&xml, "<tile id='$0'>$1</tile>", i + 1, tiles[i]);
  }
  return xml + "</tileset>";
}

inline std::string ObjectLayer(const std::string& name, const std::string& objects) {
  return absl::Substitute("<objectgroup name='$0'>$1</objectgroup>", name, objects);
}

// Each link as "0:1,2 > 1:3,4", level first, with "<>" if it is two-way; or the error.
inline std::vector<std::string> LinksOf(const absl::StatusOr<GridFile>& file) {
  if (!file.ok()) return {std::string(file.status().message())};
  std::vector<std::string> lines;
  lines.reserve(file->map.links.size());
  for (const Link& link : file->map.links) {
    lines.push_back(absl::Substitute("$0:$1,$2 $3 $4:$5,$6", link.start.level, link.start.x,
                                     link.start.y, link.two_way ? "<>" : ">", link.end.level,
                                     link.end.x, link.end.y));
  }
  return lines;
}

class WorldTest : public ReaderTest {
 protected:
  // A Tiled map of `rows`, as DrawnLayer takes them, with `more` layers above.
  void WriteMap(const std::string& name, const std::string& rows, const std::string& more = "",
                const std::string& corner = "") {
    Write(name, absl::Substitute("<map $0 width='$1' height='$2' infinite='$3'>$4$5$6</map>", grid_,
                                 rows.substr(0, rows.find('/')).size(),
                                 std::ranges::count(rows, '/') + 1, corner.empty() ? 0 : 1,
                                 TilesetOf(tiles_), DrawnLayer(rows, "", corner), more));
  }

  absl::StatusOr<GridFile> ReadAll(const std::vector<std::string>& names) {
    std::vector<std::filesystem::path> paths;
    paths.reserve(names.size());
    for (const std::string& name : names) paths.push_back(folder_.path() / name);
    return ReadWorld(paths, options_, link_options_);
  }

  absl::StatusOr<GridFile> ReadMap(const std::string& rows, const std::string& more = "",
                                   const std::string& corner = "") {
    WriteMap("map.tmx", rows, more, corner);
    return ReadAll({"map.tmx"});
  }

  std::string grid_ = kSquareTiles;
  std::vector<std::string> tiles_;
  LinkOptions link_options_;
};

}  // namespace pathfinder::formats

#endif  // PATHFINDER_TESTS_CLIENT_FORMATS_WORLD_TEST_H_
