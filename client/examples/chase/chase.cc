// A mob chases a player on a navigation mesh. It starts on the bridge, straight above the player,
// who blocks its way down with a cart and runs.
//
// Usage: pathfinder upload client/examples/maps/bridge.obj --id bridge
//        chase [HOST:PORT]

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>
#include <utility>

#include "pathfinder/client.h"

namespace {

namespace v1 = pathfinder::v1;
using pathfinder::AtPoint;
using pathfinder::Client;

struct Position {
  double x = 0;
  double y = 0;
  double z = 0;
};

constexpr Position kHideout = {2, 0, 22};
constexpr double kPlayerStride = 1;  // In a tick.
constexpr double kMobStride = 1.5;
constexpr double kReach = 1;
constexpr int kMostTicks = 200;

// A real backend would end one match, not the program.
template <typename T>
T OrExit(absl::StatusOr<T> result) {
  if (result.ok()) return *std::move(result);
  std::cerr << result.status() << '\n';
  std::exit(2);
}

// Empty if there is no way to move, so that the walker waits.
const v1::Path& PathIn(const v1::FindPathsResult& result) {
  if (result.has_error()) std::cerr << "no answer this tick: " << result.error().message() << '\n';
  return result.response().path();
}

double Distance(Position a, Position b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

// The default form has a point wherever the floor bends, so a walker stays on the ground.
Position Walk(Position at, const v1::Path& path, double stride) {
  for (int i = 0; i < path.world_x_size(); ++i) {
    const Position next = {path.world_x(i), path.world_y(i), path.world_z(i)};
    const double length = Distance(at, next);
    if (length > stride) {
      const double share = stride / length;
      return {std::lerp(at.x, next.x, share), std::lerp(at.y, next.y, share),
              std::lerp(at.z, next.z, share)};
    }
    stride -= length;
    at = next;
  }
  return at;
}

// A match has a fork of the level, so that its obstacles are its own.
class Match {
 public:
  explicit Match(const Client& client)
      : client_(client), map_id_("chase/match-" + std::to_string(std::random_device()())) {
    v1::ForkMapRequest request;
    request.set_source_map_id("bridge");
    request.set_map_id(map_id_);
    request.mutable_ttl()->set_seconds(600);  // Clears up after a backend that crashes.
    version_ = OrExit(client_.ForkMap(request)).map().version();
  }

  void DropCart() {
    v1::EditMapRequest request;
    request.set_map_id(map_id_);
    *request.add_edits() = pathfinder::BoxObstacle(1, AtPoint(17, 0, 17), AtPoint(23, 3, 18));
    version_ = OrExit(client_.EditMap(request)).map().version();
  }

  // One call moves everybody. True once the mob has the player.
  bool Tick() {
    v1::FindPathsRequest batch;
    *batch.add_requests() = Request(player_, kHideout);
    *batch.add_requests() = Request(mob_, player_);
    const v1::FindPathsResponse paths = OrExit(client_.FindPaths(batch));
    player_ = Walk(player_, PathIn(paths.results(0)), kPlayerStride);
    mob_ = Walk(mob_, PathIn(paths.results(1)), kMobStride);
    return Distance(mob_, player_) <= kReach;
  }

  void Print(const char* event, int tick) const {
    std::printf("%s %d: player %.1f,%.1f,%.1f, mob %.1f,%.1f,%.1f\n", event, tick, player_.x,
                player_.y, player_.z, mob_.x, mob_.y, mob_.z);
  }

  void End() {
    v1::DeleteMapRequest request;
    request.set_map_id(map_id_);
    OrExit(client_.DeleteMap(request));
  }

 private:
  v1::FindPathRequest Request(Position from, Position to) const {
    v1::FindPathRequest request;
    request.set_map_id(map_id_);
    request.set_min_version(version_);  // Any replica will then know of the cart.
    *request.mutable_start() = AtPoint(from.x, from.y, from.z);
    *request.mutable_goal() = AtPoint(to.x, to.y, to.z);
    request.set_snap_radius(2);       // Whoever the cart lands on steps out from under it.
    request.set_allow_partial(true);  // A mob that cannot reach the player comes as near as it can.
    return request;
  }

  const Client& client_;
  std::string map_id_;
  uint64_t version_ = 0;
  Position player_ = {20, 0, 12};
  Position mob_ = {20, 3, 12};
};

}  // namespace

int main(int argc, char** argv) {
  const Client client(argc > 1 ? argv[1] : "127.0.0.1:50051");
  Match match(client);
  match.DropCart();
  int tick = 0;
  bool caught = false;
  for (; tick < kMostTicks && !caught; ++tick) {
    if (tick % 10 == 0) match.Print("tick", tick);
    caught = match.Tick();
  }
  match.Print(caught ? "caught at tick" : "escaped at tick", tick);
  match.End();
  return caught ? 0 : 1;
}
