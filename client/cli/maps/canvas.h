#ifndef PATHFINDER_CLIENT_CLI_MAPS_CANVAS_H_
#define PATHFINDER_CLIENT_CLI_MAPS_CANVAS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/cli/core/command.h"
#include "client/formats/grid_map.h"
#include "client/formats/lattice.h"
#include "client/picture/mesh_scene.h"
#include "client/picture/scene.h"

namespace pathfinder::cli {

struct PictureFlags {
  explicit PictureFlags(CLI::App& command);

  // Whether anything will be drawn, which takes the map's content. The terminal shows no graphs.
  bool Wanted(const Session& session, const v1::MapInfo& map) const {
    return !png.empty() || (map.node_count() == 0 && !session.json && !no_draw);
  }

  std::string png;
  std::optional<uint32_t> level;
  bool y_up = false;
  bool no_draw = false;
};

// A map's content, with an answer to be drawn on it. Fill the scene of the map's kind.
class Canvas {
 public:
  // `movement` decides which terrains are drawn as walls, and the footprint.
  Canvas(v1::GetMapResponse map, const v1::Movement& movement);
  Canvas(const Canvas&) = delete;  // The scenes point into it.
  Canvas& operator=(const Canvas&) = delete;

  const v1::Graph& graph() const { return map_.graph(); }
  const v1::Mesh& mesh() const { return map_.mesh(); }
  const formats::GridMap& grid() const { return grid_; }

  // Where the agent's cell is when it stands at `place`.
  picture::Cell CellOf(const v1::Location& place) const;

  template <typename Places>
  std::vector<picture::Cell> CellsOf(const Places& places) const {
    std::vector<picture::Cell> cells;
    cells.reserve(places.size());
    for (const v1::Location& place : places) cells.push_back(CellOf(place));
    return cells;
  }

  template <typename Places>
  std::vector<picture::MeshPoint> PointsOf(const Places& places) const {
    std::vector<picture::MeshPoint> points;
    points.reserve(places.size());
    for (const v1::Location& place : places) points.push_back(PointOf(place.point()));
    return points;
  }
  picture::MeshPoint PointOf(const v1::Point& point) const;

  // Writes the PNG if one is asked for, and draws a grid or a mesh on standard output unless that
  // is JSON.
  absl::Status Draw(const Session& session, const PictureFlags& flags);

  picture::GridScene grid_scene;
  picture::GraphScene graph_scene;
  picture::MeshScene mesh_scene;

 private:
  v1::GetMapResponse map_;
  formats::GridMap grid_;
};

picture::Rect ToPicture(const v1::Rect& rect);

// One of the cells that a Path or a GetReachableResponse lists.
template <typename Listing>
picture::Cell ListedCell(const Listing& listing, int index) {
  return {listing.x(index), listing.y(index),
          index < listing.levels_size() ? static_cast<int>(listing.levels(index)) : 0};
}

// One of the places of a path on a mesh.
v1::Location ListedPoint(const v1::Path& path, int index);

absl::StatusOr<v1::MapInfo> FetchInfo(const Session& session, const std::string& map_id,
                                      uint64_t min_version = 0);
absl::StatusOr<v1::GetMapResponse> FetchMap(const Session& session, const std::string& map_id,
                                            uint64_t min_version = 0);

}  // namespace pathfinder::cli

#endif  // PATHFINDER_CLIENT_CLI_MAPS_CANVAS_H_
