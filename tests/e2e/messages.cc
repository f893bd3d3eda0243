#include "tests/e2e/messages.h"

#include <algorithm>
#include <random>
#include <stdexcept>
#include <utility>

#include "google/protobuf/text_format.h"

namespace pathfinder::test {

void MergeText(const std::string& text, google::protobuf::Message& message) {
  if (!text.empty() && !google::protobuf::TextFormat::MergeFromString(text, &message)) {
    throw std::invalid_argument("not valid text format: " + text);
  }
}

v1::Location CellAt(Xy cell) {
  v1::Location location;
  location.mutable_cell()->set_x(cell.x);
  location.mutable_cell()->set_y(cell.y);
  return location;
}

v1::UploadMapRequest DrawnUpload(const std::string& map_id, const std::string& drawing,
                                 const std::string& more) {
  std::string cells;
  for (const char c : drawing) {
    if (c != '/') cells += static_cast<char>(c == '.' ? 0 : c == '#' ? 1 : c - '0');
  }
  const size_t height = std::ranges::count(drawing, '/') + 1;
  v1::UploadMapRequest request = CellsUpload(map_id, cells.size() / height, height, cells);
  request.mutable_grid()->mutable_movement()->set_diagonals(v1::DIAGONALS_NEVER);
  MergeText(more, *request.mutable_grid());
  return request;
}

v1::UploadMapRequest CellsUpload(const std::string& map_id, uint32_t width, uint32_t height,
                                 std::string cells) {
  v1::UploadMapRequest request;
  request.set_map_id(map_id);
  request.mutable_grid()->set_width(width);
  request.mutable_grid()->set_height(height);
  request.mutable_grid()->set_cells(std::move(cells));
  return request;
}

v1::UploadMapRequest RoughUpload(const std::string& map_id, uint32_t side, uint32_t seed) {
  std::mt19937 random(seed);
  std::string cells(size_t{side} * side, '\0');
  for (char& cell : cells) cell = static_cast<char>(2 + random() % 8);
  return CellsUpload(map_id, side, side, std::move(cells));
}

v1::GetMapRequest GetRequest(const std::string& map_id, const std::string& more) {
  auto request = Proto<v1::GetMapRequest>(more);
  request.set_map_id(map_id);
  return request;
}

v1::DeleteMapRequest DeleteRequest(const std::string& map_id) {
  v1::DeleteMapRequest request;
  request.set_map_id(map_id);
  return request;
}

v1::ForkMapRequest ForkRequestOf(const std::string& source_map_id, const std::string& map_id) {
  v1::ForkMapRequest request;
  request.set_source_map_id(source_map_id);
  request.set_map_id(map_id);
  return request;
}

v1::EditMapRequest CellEdit(const std::string& map_id, const std::vector<Xy>& cells,
                            uint32_t terrain, const std::string& more) {
  auto request = Proto<v1::EditMapRequest>(more);
  request.set_map_id(map_id);
  for (const Xy cell : cells) {
    v1::Edit& edit = *request.add_edits();
    edit.set_terrain(terrain);
    edit.mutable_region()->set_x(cell.x);
    edit.mutable_region()->set_y(cell.y);
    edit.mutable_region()->set_width(1);
    edit.mutable_region()->set_height(1);
  }
  return request;
}

v1::FindPathRequest FindRequest(const std::string& map_id, Xy start, Xy goal,
                                const std::string& more) {
  auto request = Proto<v1::FindPathRequest>(more);
  request.set_map_id(map_id);
  *request.mutable_start() = CellAt(start);
  *request.mutable_goal() = CellAt(goal);
  return request;
}

v1::FindPathsRequest BatchOf(const std::vector<v1::FindPathRequest>& requests,
                             const std::string& more) {
  auto batch = Proto<v1::FindPathsRequest>(more);
  batch.mutable_requests()->Add(requests.begin(), requests.end());
  return batch;
}

}  // namespace pathfinder::test
