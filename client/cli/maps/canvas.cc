#include "client/cli/maps/canvas.h"

#include <iostream>
#include <utility>

#include "client/cli/arguments/flags.h"
#include "client/cli/arguments/parse.h"
#include "client/cli/maps/convert.h"
#include "client/cli/maps/mesh_scene.h"
#include "client/picture/mesh_picture.h"
#include "client/picture/png.h"
#include "client/picture/terminal.h"

namespace pathfinder::cli {
namespace {

template <typename T>
std::span<const T> SpanOf(const google::protobuf::RepeatedField<T>& field) {
  return {field.data(), static_cast<size_t>(field.size())};
}

v1::GetMapRequest GetMapRequest(const std::string& map_id, uint64_t min_version,
                                bool include_data) {
  v1::GetMapRequest request;
  request.set_map_id(map_id);
  request.set_min_version(min_version);
  request.set_include_data(include_data);
  return request;
}

}  // namespace

PictureFlags::PictureFlags(CLI::App& command) {
  command.add_option("--png", png, "Write a picture")->type_name("FILE")->group("Pictures");
  command.add_option("--draw-level", level, "Draw this level alone, not those of the answer")
      ->transform(WholeNumber(0, UINT32_MAX))
      ->group("Pictures");
  command
      .add_flag("--y-up", y_up,
                "Draw row 0 at the bottom, as for a robot's map; on a mesh, z upward")
      ->group("Pictures");
  command.add_flag("--no-draw", no_draw, "Do not fetch the map to draw it in the terminal")
      ->group("Pictures");
}

Canvas::Canvas(v1::GetMapResponse map, const v1::Movement& movement)
    : map_(std::move(map)), grid_(FromMessage(map_.grid())) {
  Override(movement, grid_.movement);
  grid_scene.map = &grid_;
  graph_scene.x = SpanOf(graph().x());
  graph_scene.y = SpanOf(graph().y());
  graph_scene.tails = SpanOf(graph().tails());
  graph_scene.heads = SpanOf(graph().heads());
  graph_scene.geographic = graph().geographic();
  if (map_.has_mesh()) mesh_scene = SceneOf(mesh(), movement);
}

picture::MeshPoint Canvas::PointOf(const v1::Point& point) const {
  return SeenFromAbove(point, mesh().up());
}

picture::Cell Canvas::CellOf(const v1::Location& place) const {
  const int level = static_cast<int>(place.level());
  if (place.has_cell()) return {place.cell().x(), place.cell().y(), level};
  // A point is the middle of the footprint, whose first cell is wanted.
  const formats::Lattice lattice = {grid_.frame, grid_.layout};
  const int last = static_cast<int>(grid_.movement.agent_size.value_or(1)) - 1;
  const formats::Point from = lattice.CentreOf(0, 0);
  const formats::Point to = lattice.CentreOf(last, last);
  const picture::Cell cell = lattice.CellAt(
      {place.point().x() - (to.x - from.x) / 2, place.point().y() - (to.y - from.y) / 2});
  return {cell.x, cell.y, level};
}

absl::Status Canvas::Draw(const Session& session, const PictureFlags& flags) {
  grid_scene.y_up = flags.y_up;
  if (flags.level) {
    RETURN_IF_ERROR(CheckLevel("--draw-level", *flags.level, map_.map()));
    grid_scene.level = static_cast<int>(*flags.level);
  }
  if (map_.has_mesh()) {
    mesh_scene.second_axis_up |= flags.y_up;
    if (!flags.png.empty()) RETURN_IF_ERROR(picture::WritePng(mesh_scene, flags.png));
    if (!session.json && !flags.no_draw)
      std::cout << picture::DrawText(mesh_scene, picture::StandardOutput());
    return absl::OkStatus();
  }
  if (!flags.png.empty()) {
    RETURN_IF_ERROR(map_.has_grid() ? picture::WritePng(grid_scene, flags.png)
                                    : picture::WritePng(graph_scene, flags.png));
  }
  if (map_.has_grid() && !session.json && !flags.no_draw) {
    std::cout << picture::DrawText(grid_scene, picture::StandardOutput());
  }
  return absl::OkStatus();
}

picture::Rect ToPicture(const v1::Rect& rect) {
  return {rect.x(), rect.y(), static_cast<int>(rect.width()), static_cast<int>(rect.height()),
          static_cast<int>(rect.level())};
}

v1::Location ListedPoint(const v1::Path& path, int index) {
  return AtPoint(path.world_x(index), path.world_y(index), path.world_z(index));
}

absl::StatusOr<v1::MapInfo> FetchInfo(const Session& session, const std::string& map_id,
                                      uint64_t min_version) {
  ASSIGN_OR_RETURN(const auto response,
                   session.client.GetMap(GetMapRequest(map_id, min_version, false)));
  return response.map();
}

absl::StatusOr<v1::GetMapResponse> FetchMap(const Session& session, const std::string& map_id,
                                            uint64_t min_version) {
  return session.client.GetMap(GetMapRequest(map_id, min_version, true));
}

}  // namespace pathfinder::cli
