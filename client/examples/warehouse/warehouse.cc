// A warehouse whose robots get new goals as they finish. Those on their way are never disturbed:
// the idle ones are planned round what is left of their paths.
//
// Usage: warehouse [HOST:PORT [TRACKS.csv]]

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <fstream>
#include <iostream>
#include <random>
#include <string>
#include <vector>

#include "pathfinder/client.h"

namespace {

namespace v1 = pathfinder::v1;
using pathfinder::AtCell;
using pathfinder::Client;

// Robots stop only at the stations, 'o', where they leave room for others to pass.
constexpr int kWidth = 26;
constexpr int kHeight = 11;
constexpr const char* kFloor[kHeight] = {
    "o........................o",  //
    "...#o#o#o#o#..#o#o#o#o#...",  //
    "o..#########..#########..o",  //
    "...#o#o#o#o#..#o#o#o#o#...",  //
    "o........................o",  //
    "..........................",  //
    "o........................o",  //
    "...#o#o#o#o#..#o#o#o#o#...",  //
    "o..#########..#########..o",  //
    "...#o#o#o#o#..#o#o#o#o#...",  //
    "o........................o",
};
constexpr char kMapId[] = "warehouse/floor";
constexpr char kWallTerrain = 1;
constexpr size_t kRobots = 20;
constexpr int kTicks = 200;

struct Position {
  int x = 0;
  int y = 0;

  friend bool operator==(Position, Position) = default;
};

// Where a robot is now, and then at each tick until it arrives.
using Route = std::deque<Position>;

template <typename T>
T OrExit(absl::StatusOr<T> result) {
  if (result.ok()) return *std::move(result);
  std::cerr << result.status() << '\n';
  std::exit(2);
}

// Returns its stations.
std::vector<Position> UploadFloor(const Client& client) {
  v1::UploadMapRequest request;
  request.set_map_id(kMapId);
  v1::Grid& grid = *request.mutable_grid();
  grid.set_width(kWidth);
  grid.set_height(kHeight);
  grid.mutable_movement()->set_diagonals(v1::DIAGONALS_NEVER);
  std::vector<Position> stations;
  for (int y = 0; y < kHeight; ++y) {
    for (int x = 0; x < kWidth; ++x) {
      grid.mutable_cells()->push_back(kFloor[y][x] == '#' ? kWallTerrain : 0);
      if (kFloor[y][x] == 'o') stations.push_back({x, y});
    }
  }
  OrExit(client.UploadMap(request));
  return stations;
}

// Sends each idle robot to one of `stations` that nobody has or is bound for.
void Dispatch(const Client& client, std::vector<Position> stations, std::vector<Route>& routes) {
  for (const Route& route : routes) std::erase(stations, route.back());
  v1::PlanFleetRequest request;
  request.set_map_id(kMapId);
  request.mutable_time_limit()->set_nanos(10'000'000);
  std::vector<Route*> idle;
  for (Route& route : routes) {
    if (route.size() == 1) {
      const Position goal = stations.at(idle.size());
      idle.push_back(&route);
      v1::FleetAgent& agent = *request.add_agents();
      *agent.mutable_start() = AtCell(route.front().x, route.front().y);
      *agent.mutable_goal() = AtCell(goal.x, goal.y);
      continue;
    }
    v1::Path& reserved = *request.add_reserved();
    for (const auto [x, y] : route) {
      reserved.add_x(x);
      reserved.add_y(y);
    }
  }
  if (idle.empty()) return;

  // With no plan there are no paths, and the robots ask again next tick. To wait is always safe,
  // since every earlier plan kept clear of where they stopped.
  const v1::PlanFleetResponse plan = OrExit(client.PlanFleet(request));
  for (int i = 0; i < plan.paths_size(); ++i) {
    const v1::Path& path = plan.paths(i);
    for (int tick = 1; tick < path.x_size(); ++tick)
      idle[i]->push_back({path.x(tick), path.y(tick)});
  }
}

}  // namespace

int main(int argc, char** argv) {
  const Client client(argc > 1 ? argv[1] : "127.0.0.1:50051");
  std::vector<Position> stations = UploadFloor(client);
  std::vector<Route> routes;
  while (routes.size() < kRobots) routes.push_back({stations[routes.size()]});
  std::ofstream tracks(argc > 2 ? argv[2] : "/dev/null");
  tracks << "agent,tick,x,y\n";

  std::mt19937 orders(1);  // Stands in for the customers.
  int trips = 0;
  for (int tick = 0; tick < kTicks; ++tick) {
    std::ranges::shuffle(stations, orders);
    Dispatch(client, stations, routes);
    for (size_t robot = 0; robot < kRobots; ++robot) {
      Route& route = routes[robot];
      tracks << robot << ',' << tick << ',' << route.front().x << ',' << route.front().y << '\n';
      trips += route.size() == 2;
      if (route.size() > 1) route.pop_front();
    }
  }
  std::cout << kRobots << " robots made " << trips << " trips in " << kTicks << " ticks\n";
  return tracks.flush() ? 0 : 2;
}
