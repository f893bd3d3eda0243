#include "client/cli/maps/canvas.h"

#include <cmath>
#include <iostream>
#include <utility>

#include "client/cli/maps/convert.h"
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
  command.add_flag("--y-up", y_up, "Draw row 0 at the bottom, as for a robot's map")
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
}

picture::Cell Canvas::CellOf(const v1::Location& place) const {
  if (place.has_cell()) return {place.cell().x(), place.cell().y()};
  const formats::Frame& frame = grid_.frame;
  const double size = frame.cell_size == 0 ? 1 : frame.cell_size;
  const double x = (place.point().x() - frame.origin_x) / size;
  const double y = (place.point().y() - frame.origin_y) / size;
  const double to_corner = (grid_.movement.agent_size.value_or(1) - 1) / 2.0;
  const double cos = std::cos(frame.yaw);
  const double sin = std::sin(frame.yaw);
  return {static_cast<int>(std::floor(x * cos + y * sin - to_corner)),
          static_cast<int>(std::floor(y * cos - x * sin - to_corner))};
}

absl::Status Canvas::Draw(const Session& session, const PictureFlags& flags) {
  grid_scene.y_up = flags.y_up;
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
  return {rect.x(), rect.y(), static_cast<int>(rect.width()), static_cast<int>(rect.height())};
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
