// pathfinder bench

#include <atomic>
#include <iostream>
#include <random>

#include "client/cli/arguments/flags.h"
#include "client/cli/arguments/parse.h"
#include "client/cli/commands/commands.h"
#include "client/cli/commands/load.h"
#include "client/cli/core/output.h"
#include "client/cli/maps/canvas.h"
#include "client/cli/maps/convert.h"

namespace pathfinder::cli {
namespace {

// Enough different requests that no cache can hold their searches.
constexpr size_t kBenchPlaces = 4096;

// The middles of random polygons that `movement` leaves open.
absl::StatusOr<std::vector<v1::Location>> RandomPoints(const v1::Mesh& message,
                                                       const v1::Movement& movement,
                                                       std::mt19937_64& random) {
  const meshes::Mesh mesh = FromMessage(message);
  formats::Movement merged;
  merged.terrain = mesh.rules;
  Override(movement, merged);
  const formats::TerrainCosts costs = formats::CostsOf(merged);
  std::vector<meshes::Vertex> middles;
  auto corner = mesh.corners.begin();
  for (size_t polygon = 0; polygon < mesh.corner_counts.size(); ++polygon) {
    const uint32_t count = mesh.corner_counts[polygon];
    meshes::Vertex sum;
    for (uint32_t i = 0; i < count; ++i) {
      const auto& [x, y, z] = mesh.vertices[*corner++];
      sum = {sum.x + x / count, sum.y + y / count, sum.z + z / count};
    }
    if (costs[static_cast<uint8_t>(mesh.terrain[polygon])]) middles.push_back(sum);
  }
  if (middles.empty()) return Invalid("the mesh has no open polygon");
  std::vector<v1::Location> places;
  while (places.size() < kBenchPlaces) {
    const auto& [x, y, z] = middles[random() % middles.size()];
    places.push_back(AtPoint(x, y, z));
  }
  return places;
}

// Random nodes, or random cells or points that `movement` leaves open.
absl::StatusOr<std::vector<v1::Location>> RandomPlaces(const Session& session,
                                                       const v1::MapInfo& info,
                                                       const v1::Movement& movement,
                                                       uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<v1::Location> places;
  if (info.node_count() > 0) {
    while (places.size() < kBenchPlaces) places.push_back(AtNode(random() % info.node_count()));
    return places;
  }
  ASSIGN_OR_RETURN(const v1::GetMapResponse response, FetchMap(session, info.map_id()));
  if (response.has_mesh()) return RandomPoints(response.mesh(), movement, random);
  formats::GridMap map = FromMessage(response.grid());
  Override(movement, map.movement);
  const formats::TerrainCosts costs = formats::CostsOf(map.movement);
  std::vector<int> open;
  for (int index = 0; index < std::ssize(map.cells); ++index) {
    if (costs[static_cast<uint8_t>(map.cells[index])]) open.push_back(index);
  }
  if (open.empty()) return Invalid(info.map_id(), " has no open cell");
  while (places.size() < kBenchPlaces) {
    const int index = open[random() % open.size()];
    const int row = index / map.width;
    places.push_back(OnLevel(row / map.height, AtCell(index % map.width, row % map.height)));
  }
  return places;
}

struct Tally {
  absl::Status Add(const v1::FindPathResponse& response) {
    ++paths;
    if (response.outcome() == v1::OUTCOME_FOUND) ++found;
    return absl::OkStatus();
  }

  // A batch fails with its first request that does.
  absl::Status Add(const v1::FindPathsResponse& response) {
    absl::Status status;
    for (const v1::FindPathsResult& result : response.results()) {
      status.Update(result.has_response()
                        ? Add(result.response())
                        : absl::Status(static_cast<absl::StatusCode>(result.error().code()),
                                       result.error().message()));
    }
    return status;
  }

  std::atomic<uint64_t> paths = 0;
  std::atomic<uint64_t> found = 0;
};

class BenchCommand {
 public:
  explicit BenchCommand(CLI::App& command) : movement_(command) {
    AddMapId(command, map_id_);
    AddLoadFlags(command, plan_);
    command.add_option("--batch", batch_, "Paths in a call; above 1, calls are FindPaths")
        ->capture_default_str()
        ->transform(WholeNumber(1, 10'000));
    command.add_option("--calls", plan_.calls, "Stop after this many calls")
        ->transform(WholeNumber(1));
    command.add_option("--duration", duration_, "Stop after this long; 5s without --calls")
        ->type_name("TIME");
    command.add_option("--rate", plan_.rate,
                       "Send this many calls a second, whatever is in flight");
    command.add_option("--seed", seed_, "Picks the random starts and goals")
        ->transform(WholeNumber());
    AddFormFlag(command, form_);
    AddAlgorithmFlag(command, algorithm_);
  }

  Result Run(const Session& session) const {
    ASSIGN_OR_RETURN(const LoadPlan plan, Plan());
    ASSIGN_OR_RETURN(const v1::Movement movement, movement_.Movement());
    ASSIGN_OR_RETURN(const v1::MapInfo map, FetchInfo(session, map_id_));
    RETURN_IF_ERROR(AwaitIndex(session, plan, map));
    ASSIGN_OR_RETURN(const auto places, RandomPlaces(session, map, movement, seed_));
    const auto request_number = [&](uint64_t number) {
      v1::FindPathRequest request;
      request.set_map_id(map_id_);
      if (movement.ByteSizeLong() > 0) *request.mutable_movement() = movement;
      request.set_form(static_cast<v1::PathForm>(form_));
      request.set_algorithm(static_cast<v1::Algorithm>(algorithm_));
      *request.mutable_start() = places[number % places.size()];
      *request.mutable_goal() = places[(number + 1 + number / places.size()) % places.size()];
      return request;
    };

    Tally tally;
    const LoadReport report =
        RunLoad(session, plan, [&](const Client& client, uint64_t index, const CallDone& done) {
          const auto count = [&tally, done](const auto& result) {
            done(result.ok() ? tally.Add(*result) : result.status());
          };
          if (batch_ == 1) return client.CallAsync(request_number(index), count);
          v1::FindPathsRequest batch;
          for (uint64_t i = 0; i < batch_; ++i)
            *batch.add_requests() = request_number(index * batch_ + i);
          client.CallAsync(batch, count);
        });
    if (report.latencies_ms.empty()) RETURN_IF_ERROR(report.first_failure);

    if (session.json) {
      nlohmann::ordered_json json = report.Json(tally.paths);
      json["found"] = tally.found.load();
      std::cout << json << '\n';
    } else {
      std::cout << report.Text(tally.paths) << tally.found << " of " << tally.paths
                << " random starts and goals have a path\n";
    }
    return report.failed == 0 ? Exit::kYes : Exit::kNo;
  }

 private:
  absl::StatusOr<LoadPlan> Plan() const {
    LoadPlan plan = plan_;
    if (plan.rate && !(*plan.rate >= 0.01 && *plan.rate <= 1e7)) {
      return Invalid("--rate is ", *plan.rate, "; it must be from 0.01 to 10000000");
    }
    if (!duration_.empty()) {
      ASSIGN_OR_RETURN(plan.duration, ParseTime("--duration", duration_));
    } else if (plan.calls == LoadPlan().calls) {
      plan.duration = absl::Seconds(5);
    }
    return plan;
  }

  MovementFlags movement_;
  std::string map_id_;
  LoadPlan plan_;
  uint64_t batch_ = 1;
  std::string duration_;
  uint64_t seed_ = 1;
  int form_ = v1::PATH_FORM_UNSPECIFIED;
  int algorithm_ = v1::ALGORITHM_UNSPECIFIED;
};

}  // namespace

Action DefineBench(CLI::App& command) { return ActionOf<BenchCommand>(command); }

}  // namespace pathfinder::cli
