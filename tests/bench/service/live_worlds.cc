// What edits and forks cost.

#include <algorithm>
#include <chrono>
#include <future>
#include <random>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "tests/bench/boost_baseline.h"
#include "tests/bench/service/cell_deck.h"
#include "tests/bench/service/rig.h"
#include "tests/bench/thread_seconds.h"
#include "tests/bench/workload.h"

namespace pathfinder::test {
namespace {

constexpr uint32_t kOpen = CellDeck::kOpen;
constexpr uint32_t kWall = CellDeck::kWall;

std::vector<v1::EditMapRequest> OneCellEdits(const v1::UploadMapRequest& map, uint32_t terrain) {
  CellDeck deck(map.grid());
  std::vector<v1::EditMapRequest> edits(500);
  for (auto& edit : edits) edit = CellEdit(map.map_id(), {deck.NextToBecome(terrain)}, terrain);
  return edits;
}

// 128 by 128, crossed by walls with a gap at one end.
v1::UploadMapRequest SmallMap() {
  constexpr size_t kSide = 128;
  std::string cells(kSide * kSide, kOpen);
  for (size_t y = 8; y < kSide; y += 16) cells.replace(y * kSide, kSide - 8, kSide - 8, kWall);
  return CellsUpload("small", kSide, kSide, cells);
}

template <typename Request>
double MedianMicros(const Rig& rig, const std::vector<Request>& requests) {
  const LoadResult result = Drive(rig.client, Load(requests));
  if (result.Failures() > 0) throw std::runtime_error("calls failed");
  return 1e6 * result.Percentile(50);
}

// An estimate for the whole scenario, from evenly spaced rows.
double BoostMicros(const PublicMap& map) {
  const Workload workload = LoadMovingAi(map.upload.map_id()).value();
  const std::vector<Trip> trips = workload.Sample();
  BoostBaseline boost(workload.grid);
  const double start = ThreadSeconds();
  for (const Trip& trip : trips) boost.AStar(trip.start, trip.goal);
  return 1e6 * (ThreadSeconds() - start) / trips.size();
}

// On a new server, so that the index is whole when the edits begin.
double EditMicros(const v1::UploadMapRequest& map, uint32_t terrain) {
  const Rig rig;
  rig.UploadAndIndex(map);
  return MedianMicros(rig, OneCellEdits(map, terrain));
}

void BenchEditCost(const PublicMap& map) {
  double empty = 0;
  double upload = 0;
  {
    const Rig rig;
    rig.UploadAndIndex(map.upload);
    v1::FindPathRequest trivial = map.requests.front();
    *trivial.mutable_goal() = trivial.start();
    empty = MedianMicros(rig, std::vector(1000, trivial));
    // Each differs, since an upload of what is already there does nothing.
    std::vector uploads(30, map.upload);
    for (size_t i = 0; i < uploads.size(); ++i)
      uploads[i].mutable_grid()->mutable_cells()->at(i) ^= 1;
    upload = MedianMicros(rig, uploads);
  }
  Report("an upload, round trip", upload, "us");
  Report("a call with start equal to goal, round trip", empty, "us");
  for (const uint32_t terrain : {kWall, kOpen}) {
    const std::string kind = terrain == kWall ? "adding a wall" : "opening a wall";
    const double edit = EditMicros(map.upload, terrain);
    Report(kind + ", round trip", edit, "us");
    ReportAtLeast("an upload against " + kind, upload / edit, "x", 50);
    ReportAtMost(kind + " against the same on a 128x128 map",
                 edit / EditMicros(SmallMap(), terrain), "x", 3);
  }
}

// The server's CPU for each row's FindPath, and for the edits that arrive meanwhile.
double MicrosDuringEdits(const PublicMap& map, uint32_t terrain) {
  const Rig rig;
  rig.UploadAndIndex(map.upload);
  const ServiceClient editor(rig.server.address());
  CellDeck deck(map.upload.grid());
  const auto edit = [&] {
    editor.Call(CellEdit(map.upload.map_id(), {deck.NextToBecome(terrain)}, terrain)).value();
  };
  edit();  // So that no search finds the map untouched.

  const double cpu_before = rig.server.CpuSeconds();
  auto searching =
      std::async(std::launch::async, [&] { return Drive(rig.client, Load(map.requests)); });
  constexpr std::chrono::milliseconds kPeriod(10);
  for (auto due = std::chrono::steady_clock::now() + kPeriod;
       searching.wait_until(due) != std::future_status::ready; due += kPeriod) {
    edit();
  }
  if (searching.get().Failures() > 0) throw std::runtime_error("searches failed");
  return 1e6 * (rig.server.CpuSeconds() - cpu_before) / map.requests.size();
}

void BenchSearchesDuringEdits(const PublicMap& map) {
  const double boost = BoostMicros(map);
  for (const uint32_t terrain : {kWall, kOpen}) {
    const double micros = MicrosDuringEdits(map, terrain);
    Report(absl::StrCat("server CPU a FindPath, with 100 walls a second ",
                        terrain == kWall ? "added" : "opened"),
           micros, "us");
    ReportAtLeast("Boost A* against that", boost / micros, "x", 50);
  }
}

}  // namespace

void BenchEdits() {
  PublicMap map("TheFrozenSea");
  std::ranges::shuffle(map.requests, std::mt19937(1));
  BenchEditCost(map);
  BenchSearchesDuringEdits(map);
}

void BenchEditsBySize() {
  std::vector<double> micros;
  std::vector<double> bytes;
  for (const uint32_t side : {512, 2048, 8192}) {
    // Rooms of 63 by 63, each with a door in every wall.
    std::string cells(size_t{side} * side, kOpen);
    for (size_t line = 63; line < side; line += 64) {
      for (size_t along = 0; along < side; ++along)
        cells[line * side + along] = cells[along * side + line] = along % 64 != 30;
    }
    const Rig rig({"--cache-mb", "1000"});
    rig.UploadAndIndex(CellsUpload("rooms", side, side, std::move(cells)));
    std::mt19937 random(1);
    std::vector<v1::EditMapRequest> edits(300);
    for (size_t i = 0; i < edits.size(); ++i) {
      const auto inside = [&] {
        return Between(random, 0, static_cast<int>(side / 64) - 1) * 64 + Between(random, 0, 62);
      };
      edits[i] = CellEdit("rooms", {{inside() | (i % 2 == 0 ? 0 : 63), inside()}},
                          i % 2 == 0 ? kWall : kOpen);
    }
    rig.client.Call(ForkRequestOf("rooms", "fork")).value();
    rig.client.Call(CellEdit("fork", {{5, 5}}, kWall)).value();
    if (!rig.client.AwaitIndexed("fork").ok()) throw std::runtime_error("the fork was not mended");
    bytes.push_back(rig.client.Call(GetRequest("fork")).value().map().own_memory_bytes());
    const std::string method =
        rig.client.Call(FindRequest("fork", {1, 1}, {300, 300})).value().stats().method();
    absl::PrintF("  %d squared is searched by %s\n", side, method);
    rig.client.Call(DeleteRequest("fork")).value();
    micros.push_back(MedianMicros(rig, edits));
    Report(absl::StrCat(side, " squared: a one-cell edit, round trip"), micros.back(), "us");
    Report(absl::StrCat(side, " squared: a fork's own memory after one"), bytes.back() / 1e3, "KB");
  }
  ReportAtMost("the slowest edit over the quickest",
               std::ranges::max(micros) / std::ranges::min(micros), "x", 3);
  ReportAtMost("the largest fork over the smallest",
               std::ranges::max(bytes) / std::ranges::min(bytes), "x", 3);
}

void BenchForks() {
  constexpr size_t kForks = 1000;
  const PublicMap map("TheFrozenSea", kForks);
  const Rig rig;
  rig.UploadAndIndex(map.upload);
  rig.client.Call(BatchOf(map.requests)).value();  // The workers' scratch is not the forks' doing.
  const auto resident = [&] { return static_cast<double>(rig.server.ResidentBytes()); };
  const double before = resident();

  for (size_t i = 0; i < kForks; ++i)
    rig.client.Call(ForkRequestOf(map.upload.map_id(), absl::StrCat(i))).value();
  ReportAtMost("1,000 untouched forks", (resident() - before) / 1e6, "MB", 16);

  const CellDeck whole_deck(map.upload.grid());
  for (size_t i = 0; i < kForks; ++i) {
    v1::FindPathRequest search = map.requests[i % map.requests.size()];
    search.set_map_id(absl::StrCat(i));
    CellDeck deck = whole_deck;
    deck.Seed(i);
    v1::EditMapRequest edit;
    for (int cell = 0; cell < 100; ++cell) {
      const uint32_t terrain = cell % 2 == 0 ? kWall : kOpen;
      edit.MergeFrom(CellEdit(search.map_id(), {deck.NextToBecome(terrain)}, terrain));
    }
    rig.client.Call(edit).value();
    rig.client.Call(search).value();
  }
  absl::SleepFor(absl::Seconds(3));  // For the few forks that are mended unasked.
  ReportAtMost("each, with 50 walls added and 50 opened, and then searched",
               (resident() - before) / kForks / 1e3, "KB", 600);
}

}  // namespace pathfinder::test
