// A catalog on a real store, with a clock that tests move, and short ways to call it.

#ifndef PATHFINDER_TESTS_SERVER_CATALOG_CATALOG_FIXTURE_H_
#define PATHFINDER_TESTS_SERVER_CATALOG_CATALOG_FIXTURE_H_

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "server/catalog/catalog.h"
#include "server/engine/core/questions/path.h"
#include "server/engine/kinds.h"
#include "server/store/sql/sql_store.h"
#include "tests/server/catalog/hooked_database.h"
#include "tests/server/store/store_location.h"
#include "tests/support/engine.h"
#include "tests/support/eventually.h"
#include "tests/support/plain_grid.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {

inline constexpr uint32_t kOpen = 0;
inline constexpr uint32_t kWall = 1;

inline Edit SetCell(Cell cell, uint32_t terrain) { return {{cell.x, cell.y, 1, 1}, terrain}; }

// A square field with a wall down its middle, and a gap at the wall's far end. Each `variant` is a
// different map.
inline std::string Field(int side, int variant = 0) {
  std::string row(side, '.');
  row[side / 2] = '#';
  std::string drawing;
  for (int y = 0; y + 1 < side; ++y) drawing += row + "/";
  drawing += std::string(side, '.');
  drawing.at((side + 1) * (2 + variant % (side - 2)) + 2 + variant / (side - 2)) = '#';
  return drawing;
}

// For UploadRequest::create.
inline auto Creating(const PlainGrid& grid) {
  return [grid](const std::shared_ptr<MemoryMeter>& meter) {
    return GridMap::Create(SquareTiling(), {grid.header, grid.cells}, meter);
  };
}
inline auto Creating(const GraphData& graph) { return std::bind_front(GraphMap::Create, graph); }

class CatalogFixture : public testing::Test {
 protected:
  using Code = absl::StatusCode;

  explicit CatalogFixture(const std::string& kind = "sqlite") : site(kind) {
    options.clock = [this] { return absl::FromUnixSeconds(seconds); };
    options.sweep_interval = absl::Milliseconds(10);
    options.min_version_wait = absl::Milliseconds(50);
    options.index_policy.quiet_time = std::chrono::milliseconds(10);
    options.index_policy.rest_factor = 0;
    Restart();
  }

  // `hook` sees the statements of the test's own thread.
  void Restart() {
    catalog.reset();

    auto hooked = std::make_unique<HookedDatabase>(
        site.OpenDatabase(),
        [this, thread = std::this_thread::get_id()](const std::string& statement) {
          return std::this_thread::get_id() == thread && hook ? hook(statement) : absl::OkStatus();
        });
    catalog = Catalog::Open(sql::MakeStore(std::move(hooked), {}).value(), AllMapKinds(), options)
                  .value();
  }

  // Takes what Draw does. Movement is 4-way.
  absl::StatusOr<MapInfo> Upload(const std::string& id, const std::string& drawing,
                                 std::optional<absl::Duration> ttl = {},
                                 std::optional<uint64_t> expected_version = {}) {
    PlainGrid grid = Draw(drawing);
    grid.header.movement.diagonals = Diagonals::kNever;
    return catalog->Upload({id, Creating(grid), expected_version, ttl});
  }

  absl::StatusOr<MapInfo> Apply(const EditRequest& request) {
    return catalog->Edit(request, scratch);
  }

  absl::StatusOr<MapInfo> Set(const std::string& id, Cell cell, uint32_t terrain) {
    return Apply({.map_id = id, .edits = {SetCell(cell, terrain)}});
  }

  // The map as Upload takes it, or the error's code.
  std::string Drawing(const std::string& id, uint64_t min_version = 0) {
    const auto snapshot = catalog->Get(id, min_version);
    if (!snapshot.ok()) return absl::StatusCodeToString(snapshot.status().code());
    const Grid& grid = GridOf((*snapshot)->map);
    return DrawingOf({grid.header(), grid.Cells()});
  }

  // As the RPC layer asks. Infinity if there is no path.
  double Cost(const std::string& id, Location start, Location goal, const Movement& movement = {}) {
    const std::shared_ptr<const Snapshot> snapshot = catalog->Get(id).value();
    PathRequest request;
    request.traveller.movement = movement;
    request.start = start;
    request.goals = {goal};
    const PathAnswer answer = FindPath({*snapshot->map, scratch, NeverInterrupt}, request).value();
    catalog->NoteSearch(*snapshot, movement);
    return answer.path ? answer.path->cost : kInfinity;
  }

  IndexState StateOf(const std::string& id, const Movement& movement = {}) {
    return catalog->Get(id).value()->map->StatusOf(movement).state;
  }

  // The statistics once the indexer has nothing left to do.
  CatalogStats Settled() {
    EXPECT_TRUE(Eventually([&] { return catalog->stats().pending_index_builds == 0; }));
    return catalog->stats();
  }

  StoreLocation site;
  std::atomic<int64_t> seconds = 1'800'000'000;
  CatalogOptions options;
  StatementHook hook;
  Scratch scratch;
  std::unique_ptr<Catalog> catalog;
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SERVER_CATALOG_CATALOG_FIXTURE_H_
