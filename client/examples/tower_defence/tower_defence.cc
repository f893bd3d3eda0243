// A tower-defence backend: one level, a fork of it for each match, towers that may never wall off
// the exit, and one call a tick for the creeps of all matches.
//
// Usage: tower_defence [HOST:PORT]

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "pathfinder/client.h"

namespace {

namespace v1 = pathfinder::v1;
using pathfinder::AtCell;
using pathfinder::Client;

struct Position {
  int x = 0;
  int y = 0;

  friend bool operator==(Position, Position) = default;
};

struct Creep {
  Position at;
  int health = 0;
};

constexpr int kWidth = 24;
constexpr int kHeight = 7;
constexpr const char* kLevel[kHeight] = {
    "......#.................",  //
    "......#.........#.......",  //
    "......#.........#.......",  //
    "................#.......",  //
    "......#.........#.......",  //
    "......#.........#.......",  //
    "......#.................",
};
constexpr char kLevelId[] = "tower-defence/level";
constexpr Position kEntrance = {0, 3};
constexpr Position kExit = {kWidth - 1, 3};
constexpr char kWallTerrain = 1;
constexpr int kMatches = 3;
constexpr int kTicks = 80;
constexpr int kCreepHealth = 30;

// A real backend would end one match, not the program.
template <typename T>
T OrExit(absl::StatusOr<T> result) {
  if (result.ok()) return *std::move(result);
  std::cerr << result.status() << '\n';
  std::exit(2);
}

void UploadLevel(const Client& client) {
  v1::UploadMapRequest request;
  request.set_map_id(kLevelId);
  v1::Grid& grid = *request.mutable_grid();
  grid.set_width(kWidth);
  grid.set_height(kHeight);
  grid.mutable_movement()->set_diagonals(v1::DIAGONALS_NEVER);
  for (const std::string row : kLevel) {
    for (const char cell : row) grid.mutable_cells()->push_back(cell == '#' ? kWallTerrain : 0);
  }
  OrExit(client.UploadMap(request));
}

class Match {
 public:
  Match(const Client& client, std::string map_id) : client_(client), map_id_(std::move(map_id)) {
    v1::ForkMapRequest request;
    request.set_source_map_id(kLevelId);
    request.set_map_id(map_id_);
    request.mutable_ttl()->set_seconds(600);  // Clears up after a backend that crashes.
    version_ = OrExit(client_.ForkMap(request)).map().version();
  }

  void SpawnCreep() { creeps_.push_back({kEntrance, kCreepHealth}); }

  // The server refuses a tower that would cut the entrance, or any creep, off from the exit.
  void TryTower(Position at) {
    if (board_[at.y][at.x] != '.') return;
    v1::EditMapRequest request;
    request.set_map_id(map_id_);
    v1::Edit& edit = *request.add_edits();
    edit.set_terrain(kWallTerrain);
    edit.mutable_region()->set_x(at.x);
    edit.mutable_region()->set_y(at.y);
    edit.mutable_region()->set_width(1);
    edit.mutable_region()->set_height(1);
    AimAtExit(kEntrance, *request.add_keep_connected());
    for (const Creep& creep : creeps_) AimAtExit(creep.at, *request.add_keep_connected());

    auto response = client_.EditMap(request);
    if (absl::IsFailedPrecondition(response.status())) {
      ++refused_;
      return;
    }
    version_ = OrExit(std::move(response)).map().version();
    board_[at.y][at.x] = 'T';
    towers_.push_back(at);
  }

  void AskForPaths(v1::FindPathsRequest& batch) const {
    for (const Creep& creep : creeps_) {
      v1::FindPathRequest& request = *batch.add_requests();
      request.set_map_id(map_id_);
      request.set_min_version(version_);  // Any replica will then know of the last tower.
      AimAtExit(creep.at, request);
    }
  }

  // Takes this match's results from `next` on, in the order it asked.
  void MoveCreeps(const v1::FindPathsResponse& paths, int& next) {
    for (Creep& creep : creeps_) {
      // A creep whose search missed the tick's time limit waits.
      const v1::Path& path = paths.results(next++).response().path();
      if (path.x_size() > 1) creep.at = {path.x(1), path.y(1)};
      for (const Position tower : towers_) {
        if (std::abs(tower.x - creep.at.x) <= 1 && std::abs(tower.y - creep.at.y) <= 1)
          --creep.health;
      }
    }
    stopped_ += std::erase_if(creeps_, [](const Creep& creep) { return creep.health <= 0; });
    escaped_ += std::erase_if(creeps_, [](const Creep& creep) { return creep.at == kExit; });
  }

  void End() {
    for (const Creep& creep : creeps_) board_[creep.at.y][creep.at.x] = 'c';
    for (const std::string& row : board_) std::cout << row << '\n';
    std::cout << "towers: " << towers_.size() << " built, " << refused_
              << " refused; creeps: " << stopped_ << " stopped, " << escaped_ << " escaped\n\n";
    v1::DeleteMapRequest request;
    request.set_map_id(map_id_);
    OrExit(client_.DeleteMap(request));
  }

 private:
  template <typename RouteOrRequest>
  static void AimAtExit(Position from, RouteOrRequest& route) {
    *route.mutable_start() = AtCell(from.x, from.y);
    *route.mutable_goal() = AtCell(kExit.x, kExit.y);
  }

  const Client& client_;
  std::string map_id_;
  uint64_t version_ = 0;
  std::vector<std::string> board_{std::begin(kLevel), std::end(kLevel)};
  std::vector<Position> towers_;
  std::vector<Creep> creeps_;
  size_t refused_ = 0;
  size_t stopped_ = 0;
  size_t escaped_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  const Client client(argc > 1 ? argv[1] : "127.0.0.1:50051");
  UploadLevel(client);

  std::vector<Match> matches;
  matches.reserve(kMatches);
  while (matches.size() < kMatches) {
    matches.emplace_back(client, "tower-defence/match-" + std::to_string(std::random_device()()));
  }

  std::mt19937 player(1);  // Stands in for people, who click anywhere.
  for (int tick = 0; tick < kTicks; ++tick) {
    v1::FindPathsRequest batch;
    batch.mutable_time_limit()->set_nanos(50'000'000);
    for (Match& match : matches) {
      if (tick % 3 == 0) match.SpawnCreep();
      match.TryTower({static_cast<int>(player() % kWidth), static_cast<int>(player() % kHeight)});
      match.AskForPaths(batch);
    }
    const v1::FindPathsResponse paths = OrExit(client.FindPaths(batch));
    int next = 0;
    for (Match& match : matches) match.MoveCreeps(paths, next);
  }
  for (Match& match : matches) match.End();
}
