// Meshes beside Detour, on the same polygons and rows: mesh_bench [PART_OF_A_NAME].

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "client/formats/meshes/detour/tiles.h"
#include "server/engine/core/search/scratch.h"
#include "server/engine/mesh/mesh_map.h"
#include "tests/bench/mesh/detour.h"
#include "tests/bench/mesh/terrain.h"
#include "tests/bench/thread_seconds.h"
#include "tests/server/engine/mesh/sample_meshes.h"
#include "tests/support/engine.h"
#include "tests/support/public_data.h"

namespace pathfinder::test {
namespace {

constexpr size_t kRows = 200;

// Microseconds a row, at the best of three runs. Fills `lengths`.
template <typename Finder>
double Time(const std::vector<Optimum>& rows, std::vector<double>& lengths, Finder find) {
  double best = kInfinity;
  for (int run = 0; run < 3; ++run) {
    lengths.clear();
    const double start = ThreadSeconds();
    for (const Optimum& row : rows) lengths.push_back(find(row.start, row.goal));
    best = std::min(best, ThreadSeconds() - start);
  }
  return 1e6 * best / rows.size();
}

double TimeOurs(const MapHandle& map, const std::vector<Optimum>& rows,
                std::vector<double>& lengths, PathForm form = PathForm::kTurns) {
  return Time(rows, lengths, [&](Point start, Point goal) {
    PathRequest request = Between(start, goal);
    request.form = form;
    const PathAnswer answer = FindPath(On(map), request).value();
    return answer.path ? answer.path->cost : kInfinity;
  });
}

std::vector<Optimum> RandomRows(const MapHandle& map, Point start) {
  const auto places = GetRandomPlaces(On(map), {{}, start, {}, 2 * kRows, 1}).value();
  std::vector<Optimum> rows(kRows);
  for (size_t i = 0; i < kRows; ++i)
    rows[i] = {std::get<Point>(places[2 * i]), std::get<Point>(places[2 * i + 1])};
  return rows;
}

struct Report {
  void Measure(const std::string& name, const MeshData& data, std::vector<Optimum> rows,
               Detour& detour);
  bool Finish() const;

  std::vector<double> speedups;
  double slowest_unindexed = 0;
  bool answers_agree = true;
};

void Report::Measure(const std::string& name, const MeshData& data, std::vector<Optimum> rows,
                     Detour& detour) {
  const MapHandle plain = MeshMap::Create(data).value();
  if (rows.empty()) rows = RandomRows(plain, {3, 0, 3});
  std::erase_if(rows, [i = size_t{0}, step = rows.size() / kRows](auto&) mutable {
    return step > 1 && i++ % step != 0;
  });
  double start = ThreadSeconds();
  const MapHandle indexed = Indexed(plain);
  const double build = ThreadSeconds() - start;

  // A crate near where each of 20 paths ends. With no index, so that nothing is borrowed.
  MapHandle edited = plain;
  start = ThreadSeconds();
  for (uint32_t id = 0; id < 20; ++id) {
    const auto [x, y, z] = rows[id * rows.size() / 20].goal;
    const Obstacle crate = {
        id, {{x + 1, y, z}, {x + 2, y, z + 1}, {x + 3, y, z}, {x + 2, y, z - 1}}, y - 1, y + 1};
    edited = edited->Edited(std::vector{Edit{{}, crate}}).value();
  }
  const double edit = 1e6 * (ThreadSeconds() - start) / 20;

  std::vector<double> theirs;
  std::vector<double> ours;
  std::vector<double> searched;
  const double baseline =
      Time(rows, theirs, [&](Point a, Point b) { return detour.FindPath(a, b); });
  const double after_edits = TimeOurs(edited, rows, searched);
  const double unindexed = TimeOurs(plain, rows, searched);
  const double cells = TimeOurs(indexed, rows, ours, PathForm::kCells);
  const double fast = TimeOurs(indexed, rows, ours);
  MeshData swampy = data;
  for (size_t i = 0; i < data.corner_counts.size(); ++i)
    swampy.terrain += i % 10 == 0 ? '\3' : '\0';
  std::vector<Optimum> few;
  for (size_t i = 1; i < 5; ++i) few.push_back(rows[i * rows.size() / 5]);
  std::vector<double> unused;
  const double weighted = TimeOurs(MeshMap::Create(swampy).value(), few, unused);
  const std::string method(FindPath(On(indexed), Between(rows[0].start, rows[0].goal))->method);
  if (method != "hubs")
    std::printf("Once indexed, %s is answered by %s.\n", name.c_str(), method.c_str());
  std::vector<double> excess;
  for (size_t i = 0; i < rows.size(); ++i) {
    answers_agree &= std::abs(ours[i] - searched[i]) <= 1e-6 * ours[i];
    if (theirs[i] < kInfinity && ours[i] > 1) excess.push_back(100 * (theirs[i] / ours[i] - 1));
  }
  double mean = 0;
  for (const double one : excess) mean += one / excess.size();
  speedups.push_back(baseline / fast);
  slowest_unindexed = std::max({slowest_unindexed, unindexed / baseline, after_edits / baseline});
  std::printf(
      "| %s | %u | %.1f | %.1f (%.1fx) | %.1f | %.2f | %.2f | %.1f%%, %.0f%% | %zu | %.2f | %.1f "
      "of %.0f | %.0f | %.1f |\n",
      name.c_str(), plain->shape().polygon_count, baseline, fast, baseline / fast, cells,
      unindexed / baseline, after_edits / baseline, mean, std::ranges::max(excess),
      static_cast<size_t>(std::ranges::count(theirs, kInfinity)), build,
      (indexed->memory_bytes() - plain->memory_bytes()) / 1e6, plain->StatusOf({}).bytes / 1e6,
      edit, weighted / 1e3);
  std::fflush(stdout);
}

bool Report::Finish() const {
  if (speedups.empty()) return true;
  double mean = 1;
  for (const double speedup : speedups) mean *= std::pow(speedup, 1.0 / speedups.size());
  const auto judge = [](const char* what, double value, const char* target, bool is_met) {
    std::printf("%s: %.2f (target: %s) %s\n", what, value, target, is_met ? "met" : "MISSED");
  };
  const double least = std::ranges::min(speedups);
  judge("Indexed, times Detour's speed, geometric mean", mean, "4 or more", mean >= 4);
  judge("Indexed, on the worst mesh", least, "0.7 or more", least >= 0.7);
  judge("Unindexed or just edited, times Detour's time, on the worst mesh", slowest_unindexed,
        "3 or less", slowest_unindexed <= 3);
  if (!answers_agree) std::puts("WRONG: the index and the search disagree");
  return answers_agree;
}

bool Run(const std::string& wanted) {
  std::puts(
      "| Mesh | Polygons | Detour, us | Indexed, us | As CELLS, us | No index, x time | Edited, x "
      "time "
      "| Detour's excess: mean, worst | Detour's misses | Build, s | Index, MB of its bound | An "
      "obstacle, us | A tenth dear, ms |");
  Report report;
  if (PublicDataDir().empty()) std::printf("Skipping the public meshes: %s\n", kNoPublicData);
  for (const std::string file : kMeshesWithOptima) {
    if (PublicDataDir().empty() || !absl::StrContains(file, wanted)) continue;
    const PublicMesh mesh = ReadPublicMesh(file);
    Detour detour =
        file.ends_with(".mesh") ? Detour(mesh.data) : Detour(PublicDataDir() / "navmesh" / file);
    report.Measure(mesh.name, mesh.data, mesh.optima, detour);
  }
  for (const auto& [name, side, area_each] : {std::tuple("open terrain, 250 m", 250, 800),
                                              {"open terrain, 790 m", 790, 800},
                                              {"woodland, 400 m", 400, 150}}) {
    if (!absl::StrContains(name, wanted)) continue;
    const meshes::DetourTiles baked = BakeOpenTerrain(side, area_each);
    Detour detour(baked);
    report.Measure(name, PlainMeshOf(meshes::MeshOfTiles(baked.tiles).value().mesh), {}, detour);
  }
  return report.Finish();
}

}  // namespace
}  // namespace pathfinder::test

int main(int argc, char** argv) try {
  return pathfinder::test::Run(argc > 1 ? argv[1] : "") ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
