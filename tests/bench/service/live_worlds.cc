// What edits and forks cost.

#include <ctime>
#include <future>
#include <random>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "tests/bench/boost_baseline.h"
#include "tests/bench/service/rig.h"
#include "tests/bench/workload.h"

namespace pathfinder::test {
namespace {

std::vector<Xy> RandomOpenCells(const v1::Grid& grid, size_t count, std::mt19937& random) {
  std::vector<Xy> cells;
  while (cells.size() < count) {
    const size_t index = random() % grid.cells().size();
    if (grid.cells()[index] != 0) continue;
    cells.push_back(
        {static_cast<int>(index % grid.width()), static_cast<int>(index / grid.width())});
  }
  return cells;
}

// Walls go up on a hundred cells, one edit each, and then come down.
std::vector<v1::EditMapRequest> WallsUpAndDown(const v1::UploadMapRequest& map) {
  std::mt19937 random(1);
  const std::vector<Xy> cells = RandomOpenCells(map.grid(), 100, random);
  std::vector<v1::EditMapRequest> edits;
  for (const uint32_t terrain : {1, 0}) {
    for (const Xy cell : cells) edits.push_back(CellEdit(map.map_id(), {cell}, terrain));
  }
  return edits;
}

template <typename Request>
double MedianMicros(const Rig& rig, const std::vector<Request>& requests) {
  const LoadResult result = Drive(rig.client, Load(requests));
  if (result.Failures() > 0) throw std::runtime_error("calls failed");
  return 1e6 * result.Percentile(50);
}

double BoostMicros(const PublicMap& map) {
  const Workload workload = LoadMovingAi(map.upload.map_id(), map.rows.size()).value();
  BoostBaseline boost(workload.grid);
  const std::clock_t start = std::clock();
  for (const Trip& trip : workload.trips) boost.AStar(trip.start, trip.goal);
  return 1e6 * (std::clock() - start) / CLOCKS_PER_SEC / workload.trips.size();
}

void BenchEditCost(const PublicMap& map) {
  const Rig rig;
  const auto small = CellsUpload("small", 128, 128, std::string(size_t{128} * 128, '\0'));
  rig.UploadAndIndex(small);
  rig.UploadAndIndex(map.upload);
  const double small_edit = MedianMicros(rig, WallsUpAndDown(small));
  const double edit = MedianMicros(rig, WallsUpAndDown(map.upload));
  const double empty = MedianMicros(rig, std::vector{FindRequest("small", {0, 0}, {0, 0})});
  // Two contents in turn, since an upload of what is already there does nothing.
  std::vector uploads(2, map.upload);
  uploads[1].mutable_grid()->mutable_cells()->front() ^= 1;
  const double upload = MedianMicros(rig, uploads);

  Report("an upload, round trip", upload, "us");
  Report("a one-cell edit, round trip", edit, "us");
  Report("a call with start equal to goal, round trip", empty, "us");
  ReportAtLeast("upload against edit", upload / edit, "x", 50);
  ReportAtMost("edit against the same on a 128x128 map", edit / small_edit, "x", 3);
}

void BenchSearchesDuringEdits(const PublicMap& map, absl::Duration length) {
  const Rig rig;
  rig.UploadAndIndex(map.upload);
  Load edits(WallsUpAndDown(map.upload));
  edits.calls_per_second = 100;
  edits.duration = length;
  const ServiceClient editor(rig.server.address());
  const double cpu_before = rig.server.CpuSeconds();
  auto editing = std::async(std::launch::async, Drive, std::cref(editor), edits);
  size_t searches = 0;
  while (editing.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    for (const v1::FindPathRequest& request : map.requests) rig.client.Call(request).value();
    searches += map.requests.size();
  }
  if (editing.get().Failures() > 0) throw std::runtime_error("edits failed");
  const double micros = 1e6 * (rig.server.CpuSeconds() - cpu_before) / searches;

  Report("server CPU a FindPath, with 100 edits a second included", micros, "us");
  ReportAtLeast("Boost A* against that", BoostMicros(map) / micros, "x", 50);
}

}  // namespace

void BenchEdits(absl::Duration length) {
  const PublicMap map("TheFrozenSea", 150);
  BenchEditCost(map);
  BenchSearchesDuringEdits(map, length);
}

void BenchForks(absl::Duration /*length*/) {
  constexpr size_t kForks = 1000;
  const PublicMap map("TheFrozenSea", 150);
  const Rig rig;
  rig.UploadAndIndex(map.upload);
  rig.client.Call(BatchOf(map.requests)).value();  // The workers' scratch is not the forks' doing.
  const auto resident = [&] { return static_cast<double>(rig.server.ResidentBytes()); };
  const double before = resident();

  for (size_t i = 0; i < kForks; ++i)
    rig.client.Call(ForkRequestOf(map.upload.map_id(), absl::StrCat(i))).value();
  ReportAtMost("1,000 untouched forks", (resident() - before) / 1e6, "MB", 16);

  std::mt19937 random(1);
  for (size_t i = 0; i < kForks; ++i) {
    v1::FindPathRequest search = map.requests[i % map.requests.size()];
    search.set_map_id(absl::StrCat(i));
    rig.client.Call(CellEdit(search.map_id(), RandomOpenCells(map.upload.grid(), 100, random), 1))
        .value();
    rig.client.Call(search).value();
  }
  absl::SleepFor(absl::Seconds(3));  // For any index that the forks might wrongly start to build.
  ReportAtMost("each, with 100 scattered cells edited and then searched",
               (resident() - before) / kForks / 1e3, "KB", 600);
}

}  // namespace pathfinder::test
