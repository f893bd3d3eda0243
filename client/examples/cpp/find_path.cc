// Uploads a small grid and prints a path across it.  Usage: find_path [HOST:PORT]

#include <iostream>

#include "pathfinder/client.h"

int main(int argc, char** argv) {
  const pathfinder::Client client(argc > 1 ? argv[1] : "127.0.0.1:50051");

  pathfinder::v1::UploadMapRequest upload;
  upload.set_map_id("example");
  upload.mutable_grid()->set_width(3);
  upload.mutable_grid()->set_height(3);
  // clang-format off
  upload.mutable_grid()->set_cells(std::string{0, 0, 0,
                                               1, 1, 0,
                                               0, 0, 0});
  // clang-format on
  if (const auto uploaded = client.UploadMap(upload); !uploaded.ok()) {
    std::cerr << uploaded.status() << '\n';
    return 2;
  }

  pathfinder::v1::FindPathRequest request;
  request.set_map_id("example");
  *request.mutable_start() = pathfinder::AtCell(0, 0);
  *request.mutable_goal() = pathfinder::AtCell(0, 2);
  request.set_form(pathfinder::v1::PATH_FORM_TURNS);
  const auto response = client.FindPath(request);
  if (!response.ok()) {
    std::cerr << response.status() << '\n';
    return 2;
  }
  if (response->outcome() != pathfinder::v1::OUTCOME_FOUND) {
    std::cout << Outcome_Name(response->outcome()) << '\n';
    return 1;
  }

  const pathfinder::v1::Path& path = response->path();
  std::cout << "cost " << path.cost() << ":";
  for (int i = 0; i < path.x_size(); ++i) std::cout << ' ' << path.x(i) << ',' << path.y(i);
  std::cout << '\n';
}
