#include "tests/bench/service/grid_rig.h"

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <thread>

#include "tests/bench/boost_baseline.h"
#include "tests/bench/thread_seconds.h"
#include "tests/support/verdict.h"

namespace pathfinder::test {
namespace {

void SetSite(const Location& location, v1::Location& proto) {
  const Site site = SiteOf(location);
  proto = CellAt({site.cell.x, site.cell.y});
  proto.set_level(site.level);
}

Site SiteAt(const v1::Location& proto) {
  return {{proto.cell().x(), proto.cell().y()}, proto.level()};
}

v1::UploadMapRequest GridUpload(const PlainGrid& grid, const std::string& more) {
  v1::UploadMapRequest upload =
      CellsUpload("grid", grid.header.width, grid.header.height, grid.cells);
  v1::Grid& proto = *upload.mutable_grid();
  proto.set_levels(grid.header.levels);
  for (const TerrainRule& rule : grid.header.movement.terrain) {
    v1::TerrainRule& added = *proto.mutable_movement()->add_terrain();
    added.set_terrain(rule.terrain);
    rule.cost ? added.set_cost(*rule.cost) : added.set_blocked(true);
  }
  for (const Link& link : grid.links) {
    v1::Link& added = *proto.add_links();
    added.set_id(link.id);
    added.set_cost(link.cost);
    SetSite(link.start, *added.mutable_start());
    SetSite(link.end, *added.mutable_end());
  }
  MergeText(more, proto);
  return upload;
}

size_t CountPaths(const std::vector<v1::FindPathResponse>& responses) {
  return std::ranges::count_if(responses, &v1::FindPathResponse::has_path);
}

}  // namespace

GridRig::GridRig(PlainGrid grid, const std::string& more)
    : original_(grid), grid_(std::move(grid)), upload_(GridUpload(grid_, more)) {
  const size_t bare = rig_.client.Call(upload_).value().map().memory_bytes();
  rig_.AwaitIndex(map_id_);
  const size_t indexed = rig_.client.Call(GetRequest(map_id_)).value().map().memory_bytes();
  index_bytes_per_cell_ = 1.0 * (indexed - bare) / grid_.cells.size();
}

void GridRig::MoveToFork(const std::vector<std::pair<uint32_t, size_t>>& changes) {
  map_id_ += "-fork";
  grid_ = original_;
  rig_.client.Call(ForkRequestOf(upload_.map_id(), map_id_)).value();
  CellDeck deck(upload_.grid());
  for (const auto& [terrain, count] : changes) {
    std::vector<Xy> cells(count);
    for (Xy& cell : cells) cell = deck.NextToBecome(terrain);
    Edit(cells, terrain);
  }
}

void GridRig::Edit(const std::vector<Xy>& cells, uint32_t terrain) {
  rig_.client.Call(Editing(cells, terrain)).value();
  rig_.AwaitIndex(map_id_);
}

double GridRig::Ask(std::vector<v1::FindPathRequest> requests,
                    std::vector<v1::FindPathResponse>& responses) const {
  constexpr size_t kBatchSize = 100;
  std::vector<v1::FindPathsRequest> batches((requests.size() + kBatchSize - 1) / kBatchSize);
  for (size_t i = 0; i < requests.size(); ++i) {
    requests[i].set_map_id(map_id_);
    *batches[i / kBatchSize].add_requests() = std::move(requests[i]);
  }
  const double before = rig_.server.CpuSeconds();
  for (const v1::FindPathsRequest& batch : batches) {
    v1::FindPathsResponse reply = rig_.client.Call(batch).value();
    for (v1::FindPathsResult& result : *reply.mutable_results()) {
      if (result.has_error()) throw std::runtime_error(result.error().message());
      responses.push_back(std::move(*result.mutable_response()));
    }
  }
  return rig_.server.CpuSeconds() - before;
}

GridRig::Speed GridRig::Travel(const std::vector<v1::FindPathRequest>& requests,
                               size_t stride) const {
  std::vector<v1::FindPathResponse> responses;
  const double seconds = Ask(requests, responses);
  return {seconds / CountPaths(responses), BoostSeconds(requests, responses, stride)};
}

GridRig::Speed GridRig::TravelDuringEdits(const std::vector<v1::FindPathRequest>& requests,
                                          size_t stride) {
  constexpr size_t kTripsPerEdit = 20;
  CellDeck deck(upload_.grid());
  std::vector<v1::FindPathResponse> responses;
  const double before = rig_.server.CpuSeconds();
  auto due = std::chrono::steady_clock::now();
  for (size_t tick = 0; tick < requests.size() / kTripsPerEdit; ++tick) {
    std::this_thread::sleep_until(due += std::chrono::milliseconds(10));
    const uint32_t terrain = tick % 2 == 0 ? CellDeck::kOpen : CellDeck::kWall;
    rig_.client.Call(Editing({deck.NextToBecome(terrain)}, terrain)).value();
    const auto first = requests.begin() + tick * kTripsPerEdit;
    Ask({first, first + kTripsPerEdit}, responses);
  }
  const double seconds = (rig_.server.CpuSeconds() - before) / CountPaths(responses);

  // Boost has the map as the edits left it, so its sample is asked again.
  std::vector<v1::FindPathRequest> sample;
  for (size_t i = 0; i < requests.size(); i += stride) sample.push_back(requests[i]);
  return {seconds, Travel(sample, 1).boost_seconds};
}

double GridRig::BoostSeconds(const std::vector<v1::FindPathRequest>& requests,
                             const std::vector<v1::FindPathResponse>& responses,
                             size_t stride) const {
  BoostBaseline boost(grid_);
  double seconds = 0;
  int count = 0;
  for (size_t i = 0; i < requests.size(); i += stride) {
    if (!responses[i].has_path()) continue;  // It would cost Boost a whole flood.
    const Site start = SiteAt(requests[i].start());
    const Site goal = SiteAt(requests[i].goal());
    const double before = ThreadSeconds();
    const double cost =
        grid_.links.empty() ? boost.AStar(start.cell, goal.cell) : boost.Dijkstra(start, goal);
    seconds += ThreadSeconds() - before;
    ++count;
    if (!IsClose(responses[i].path().cost(), cost))
      throw std::runtime_error("a cost differs from Boost's");
  }
  return seconds / count;
}

v1::EditMapRequest GridRig::Editing(const std::vector<Xy>& cells, uint32_t terrain) {
  for (const Xy cell : cells) grid_.Set({cell.x, cell.y}, terrain);
  return CellEdit(map_id_, cells, terrain);
}

}  // namespace pathfinder::test
