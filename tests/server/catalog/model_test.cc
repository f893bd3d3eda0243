// Random uploads, edits, forks, deletes, evictions and restarts, with every answer judged against a
// plain copy of the version that gave it.

#include "tests/server/catalog/model.h"

#include <random>

#include "server/base/status_macros.h"
#include "tests/server/catalog/catalog_fixture.h"
#include "tests/support/grid_oracle.h"
#include "tests/support/random_requests.h"
#include "tests/support/reference_grid.h"
#include "tests/support/verdict.h"

namespace pathfinder::test {
namespace {

using Code = absl::StatusCode;

// One caller of the catalog. Not thread-safe.
class Player {
 public:
  // A player that is `alone` knows which maps exist, and at which versions.
  Player(uint32_t seed, Model& model, bool alone) : random_(seed), model_(model), alone_(alone) {}

  absl::Status Play(Catalog& catalog) {
    const std::string id = RandomId();
    const auto found = catalog.Get(id);
    if (!found.ok()) {
      REQUIRE(absl::IsNotFound(found.status()) && !(alone_ && seen_[id] != 0),
              found.status().ToString());
      return OneIn(random_, 3) ? Upload(catalog, id) : Fork(catalog, id);
    }
    const Snapshot& snapshot = **found;
    REQUIRE(alone_ ? snapshot.version() == seen_[id] : snapshot.version() >= seen_[id], id);
    seen_[id] = snapshot.version();
    const PlainGrid grid = {GridOf(snapshot.map).header(), GridOf(snapshot.map).Cells()};
    model_.Expect(snapshot.version(), Model::IsEqualTo(grid));

    const int dice = Between(random_, 0, 99);
    if (dice < 1) return Upload(catalog, id);
    if (dice < 2) return Fork(catalog, id);
    if (dice < 6) return Delete(catalog, id);
    if (dice < 30) return EditAtRandom(catalog, snapshot, grid);
    indexed_searches_ += snapshot.index_state == IndexState::kMissing ? 0 : 1;
    return Ask(catalog, snapshot, grid);
  }

  int indexed_searches() const { return indexed_searches_; }

 private:
  std::string RandomId() { return absl::StrCat("map/", Between(random_, 0, 5)); }

  absl::Status Acknowledged(const absl::StatusOr<MapInfo>& info, Model::Write write) {
    RETURN_IF_ERROR(info.status());
    model_.Record(info->version, info->map_id, std::move(write));
    seen_[info->map_id] = info->version;
    return absl::OkStatus();
  }

  absl::Status Upload(Catalog& catalog, const std::string& id) {
    PlainGrid grid = RandomGrid(random_, 40, /*weighted=*/OneIn(random_, 2));
    if (OneIn(random_, 2)) grid.header.movement = RandomMovement(random_);
    return Acknowledged(catalog.Upload({id, Creating(grid)}), grid);
  }

  absl::Status Fork(Catalog& catalog, const std::string& id) {
    const std::string source = RandomId();
    const absl::StatusOr<MapInfo> info = catalog.Fork({source, id});
    if (absl::IsNotFound(info.status()) && (!alone_ || seen_[source] == 0)) return absl::OkStatus();
    if (absl::IsAlreadyExists(info.status()) && (!alone_ || seen_[id] != 0))
      return absl::OkStatus();
    REQUIRE(!alone_ || (seen_[source] != 0 && seen_[id] == 0), id);
    return Acknowledged(info, Model::ForkOf{source});
  }

  absl::Status Delete(Catalog& catalog, const std::string& id) {
    if (alone_) seen_[id] = 0;
    const absl::Status status = catalog.Delete(id);
    return !alone_ && absl::IsNotFound(status) ? absl::OkStatus() : status;
  }

  absl::Status EditAtRandom(Catalog& catalog, const Snapshot& snapshot, const PlainGrid& grid) {
    // A single wall keeps landmarks valid; other edits open shortcuts and make terrain cheaper.
    EditRequest request = {.map_id = snapshot.head.map_id,
                           .edits = {SetCell(RandomCell(random_, grid), kWall)}};
    if (OneIn(random_, 2))
      request.edits.push_back(RandomEdit(random_, grid, OneIn(random_, 2) ? 1 : 5));
    const Cell start = RandomCell(random_, grid);
    const Cell goal = RandomCell(random_, grid);
    if (OneIn(random_, 3)) {
      request.keep_connected = {{start, goal}};
      request.expected_version = snapshot.version();
    }
    const absl::StatusOr<MapInfo> info = catalog.Edit(request, scratch_);
    const Code code = info.status().code();
    const bool lost_a_race =
        code == Code::kAborted || code == Code::kNotFound || code == Code::kInvalidArgument;
    if (!alone_ && lost_a_race) return absl::OkStatus();
    if (!request.keep_connected.empty()) {
      model_.Expect(snapshot.version(), [=, edits = request.edits](PlainGrid edited) {
        for (const Edit& edit : edits) edited.Apply(edit);
        const ReferenceGrid reference(edited, {}, start);
        const bool connected = reference.IsOpen(start) &&
                               reference.Dijkstra({start})[reference.IndexOf(goal)] < kInfinity;
        REQUIRE(code == (connected ? Code::kOk : Code::kFailedPrecondition), "keep_connected");
        return absl::OkStatus();
      });
      if (code == Code::kFailedPrecondition) return absl::OkStatus();
    }
    return Acknowledged(info, request.edits);
  }

  absl::Status Ask(Catalog& catalog, const Snapshot& snapshot, const PlainGrid& grid) {
    const QueryContext context = {*snapshot.map, scratch_, NeverInterrupt};
    const Cell start = RandomCell(random_, grid);
    // Mostly one of two movements, so that both earn indexes.
    Traveller traveller;
    if (OneIn(random_, 3)) traveller.movement.diagonals = Diagonals::kNever;
    if (OneIn(random_, 6)) traveller = RandomTraveller(random_, grid, start);
    const auto places = [&](int count) { return RandomLocations(random_, grid, count); };
    const auto judge_later = [&](const auto& request, const auto& answer) -> absl::Status {
      RETURN_IF_ERROR(answer.status());
      catalog.NoteSearch(snapshot, request.traveller.movement);
      model_.Expect(snapshot.version(), [request, found = *answer](const PlainGrid& truth) {
        return Judge(truth, request, found);
      });
      return absl::OkStatus();
    };

    switch (Between(random_, 0, 9)) {
      case 0: {
        const SightRequest request = {traveller, places(3)};
        return judge_later(request, CheckPath(context, request));
      }
      case 1: {
        const MatrixRequest request = {traveller, places(2), places(3)};
        return judge_later(request, GetCostMatrix(context, request));
      }
      case 2: {
        const ReachableRequest request = {traveller, start, Between(random_, 0, 20) + 0.37};
        return judge_later(request, GetReachable(context, request));
      }
      case 3: {
        // Always the same goal, so that the cache of fields has every chance to be stale.
        const FlowFieldRequest request = {traveller, {Cell{0, 0}}};
        ASSIGN_OR_RETURN(const auto field,
                         catalog.FlowFieldOf(snapshot, request, scratch_, NeverInterrupt));
        return judge_later(request, absl::StatusOr<FlowField>(*field));
      }
      case 4: {
        const PathRequest request = RandomPathRequest(random_, grid);
        return judge_later(request, FindPath(context, request));
      }
      default: {
        const PathRequest request = {traveller, start, places(1)};
        return judge_later(request, FindPath(context, request));
      }
    }
  }

  std::mt19937 random_;
  Model& model_;
  const bool alone_;
  Scratch scratch_;
  std::map<std::string, uint64_t> seen_;  // The latest version; 0 for a map known to be absent.
  int indexed_searches_ = 0;
};

class ModelTest : public testing::WithParamInterface<std::string>, public CatalogFixture {
 protected:
  static constexpr int kRounds = 6;

  ModelTest() : CatalogFixture(GetParam()) {
    options.min_log_weight = 0;  // Compacts every few edits.
    options.index_policy.quiet_time = {};
    options.index_policy.popular_searches = 2;
    options.index_policy.heavy_searches = 8;
    Restart();
  }

  // Restarts with room for everything, for a few indexes, or for one map, in turn.
  void StartRound(int round) {
    if (!catalog->store_traits().durable) return;
    evictions += catalog->stats().evictions;
    options.cache_bytes = std::array{100'000'000, 700'000, 1}[round % 3];
    Restart();
  }

  void ExpectEveryAnswerRight() {
    const absl::StatusOr<size_t> claims = model.Verify();
    ASSERT_OK(claims);
    EXPECT_GT(*claims, 1000);
    EXPECT_EQ(evictions > 0, catalog->store_traits().durable);
  }

  // 0 unless the test is run with --gtest_shuffle, which tries a new seed on each repeat.
  const uint32_t seed =
      GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 0;
  Model model;
  uint64_t evictions = 0;
};

INSTANTIATE_TEST_SUITE_P(Kinds, ModelTest, testing::Values("memory", "sqlite", "postgres"),
                         [](const auto& kind) { return kind.param; });

TEST_P(ModelTest, OneCaller) {
  Player player(seed, model, /*alone=*/true);
  for (int round = 0; round < kRounds; ++round) {
    StartRound(round);
    for (int step = 0; step < 200; ++step) {
      ASSERT_OK(player.Play(*catalog)) << "round " << round << ", step " << step;
      if (step % 10 == 0) Settled();
    }
  }
  ExpectEveryAnswerRight();
  EXPECT_GT(player.indexed_searches(), 50);
}

TEST_P(ModelTest, RacingCallers) {
  for (int round = 0; round < kRounds; ++round) {
    StartRound(round);
    std::unique_ptr<Catalog> replica;
    if (catalog->store_traits().shared)
      replica = Catalog::Open(site.Open(), AllMapKinds(), options).value();
    std::vector<std::jthread> threads(4);
    for (uint32_t i = 0; i < threads.size(); ++i) {
      threads[i] = std::jthread([&, i] {
        Player player(100 * seed + 10 * round + i, model, /*alone=*/false);
        for (int step = 0; step < 60; ++step)
          ASSERT_OK(player.Play(replica && i % 2 == 1 ? *replica : *catalog));
      });
    }
  }
  ExpectEveryAnswerRight();
}

}  // namespace

}  // namespace pathfinder::test
