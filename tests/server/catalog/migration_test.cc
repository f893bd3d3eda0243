// The dumps in format_1/ were written by release 1.0, and must never be changed. sqlite.sql and
// postgres.sql hold what these commands left, with tiny.txt `.#/..` and level.txt `..../.#3./....`:
//
//   upload level.txt --id level; upload tiny.txt; upload edges.csv
//   edit level 0,0=5 --request-id first; fork level match --ttl 1h
//   edit match 0,2=@stamp.txt 3,0,1,2=2 --request-id tower-1; fork match rematch
//   upload tiny.txt --id gone; edit gone 0,1=4; fork gone orphan; delete gone
//   upload tiny.txt --id replaced; edit replaced 0,0=9 --request-id before
//   upload level.txt --id replaced; edit level 3,2=6

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "server/engine/core/records/records.h"
#include "tests/server/catalog/catalog_fixture.h"
#include "tests/server/store/sqlite_file.h"
#include "tests/support/sample_maps.h"

namespace pathfinder::test {
namespace {

constexpr char kTinyId[] = "content:873e52c6fbe2611448de57940b5a108f";
constexpr char kEdgesId[] = "content:32976ddcc92994de34e37d1e2f146bf0";
constexpr int64_t kWhenDumped = 1'798'357'600;

class Format1 : public testing::WithParamInterface<std::string>, public CatalogFixture {
 protected:
  Format1() : CatalogFixture(GetParam()) { Restore(GetParam() + ".sql", kWhenDumped); }

  void Restore(const std::string& dump, int64_t time) {
    catalog.reset();
    seconds = time;
    for (const char* table : {"store", "revisions", "maps", "receipts", "changes"}) {
      ASSERT_OK(site.OpenDatabase()->Query(absl::StrCat("DROP TABLE pathfinder_", table)));
    }
    const std::string sql = ContentsOf(PATHFINDER_FORMAT_1 + dump);
    GetParam() == "sqlite" ? ExecuteOn(site.spec(), sql) : site.postgres().Execute(sql);
  }

  // As a server of format 1 asks, before it reads or writes a map.
  absl::Status ReadAsFormat1() {
    return site.OpenDatabase()
        ->Query("SELECT width, height, node_count, edge_count FROM pathfinder_maps")
        .status();
  }

  void ExpectWhole() {
    std::string listed;
    const MapPage page = catalog->List(0, "").value();
    for (const MapInfo& map : page.maps) {
      absl::StrAppend(&listed, map.map_id.substr(0, 9), "@", map.version,
                      map.expire_time ? "+ttl " : " ");
      EXPECT_EQ(map.shape, catalog->Get(map.map_id).value()->map->shape()) << map.map_id;
      EXPECT_EQ(map.source_map_id, "");
    }
    EXPECT_EQ(listed,
              "content:3@3 content:8@2 level@15 match@6+ttl orphan@10 rematch@7 replaced@14 ");
    EXPECT_EQ(Drawing("level"), "5.../.#3./...6");
    EXPECT_EQ(Drawing("match"), "5..2/.#32/7#..");
    EXPECT_EQ(Drawing("rematch"), "5..2/.#32/7#..");
    EXPECT_EQ(Drawing("orphan"), ".#/4.");
    EXPECT_EQ(Drawing("replaced"), "..../.#3./....");
    EXPECT_EQ(Drawing(kTinyId), ".#/..");
    EXPECT_EQ(Cost(kEdgesId, NodeId{0}, NodeId{2}), 4.5);

    // A receipt has the answer that was given then, and applies nothing.
    EXPECT_EQ(Apply({.map_id = "level", .edits = {SetCell({1, 0}, kWall)}, .request_id = "first"})
                  ->version,
              4);
    const MapInfo before = Apply({.map_id = "replaced", .request_id = "before"}).value();
    EXPECT_EQ(std::pair(before.version, before.shape.width), std::pair(uint64_t{13}, 2U));
    EXPECT_EQ(Drawing("level"), "5.../.#3./...6");
  }
};

INSTANTIATE_TEST_SUITE_P(Kinds, Format1, testing::Values("sqlite", "postgres"),
                         [](const auto& kind) { return kind.param; });

TEST_P(Format1, OpensWholeAndGoesOn) {
  Restart();
  ExpectWhole();
  EXPECT_EQ(catalog->Get("match").value()->family, catalog->Get("level").value()->family);

  // Records of both formats in one log.
  EXPECT_EQ(Set("rematch", {1, 0}, 8).value().version, 16);
  Restart();
  EXPECT_EQ(Drawing("rematch"), "58.2/.#32/7#..");
  ASSERT_OK(catalog->Fork({"level", "new", {}, "first"}));
  EXPECT_EQ(catalog->Fork({"level", "new", {}, "first"}).value().source_map_id, "level");
  seconds += 3580;
  EXPECT_EQ(Drawing("match"), "5..2/.#32/7#..");
  seconds += 20;
  EXPECT_EQ(Drawing("match"), "NOT_FOUND");
}

TEST_P(Format1, TheSameContentKeepsItsIdAndVersion) {
  Restart();
  const MapInfo tiny = catalog->Upload({"", Creating(Draw(".#/.."))}).value();
  EXPECT_EQ(std::pair(tiny.map_id, tiny.version), std::pair(std::string(kTinyId), uint64_t{2}));
  const GraphData edges = {.node_count = 3, .tails = {0, 1}, .heads = {1, 2}, .costs = {2, 2.5}};
  const MapInfo graph = catalog->Upload({"", Creating(edges)}).value();
  EXPECT_EQ(std::pair(graph.map_id, graph.version), std::pair(std::string(kEdgesId), uint64_t{3}));
  EXPECT_EQ(catalog->Upload({"replaced", Creating(Draw("..../.#3./...."))}).value().version, 14);
  EXPECT_EQ(catalog->Upload({"level", Creating(Draw("5.../.#3./...6"))}).value().version, 15);
  Restart();
  ExpectWhole();
}

TEST_P(Format1, AKillAtAnyStatementOfTheMigrationLosesNothing) {
  int kills = 0;
  for (;; ++kills) {
    ASSERT_OK(ReadAsFormat1());
    const pid_t child = fork();
    if (child == 0) {
      int statements = 0;
      const auto kill_at_turn = [&](const std::string& /*statement*/) {
        if (statements++ == kills) raise(SIGKILL);
        return absl::OkStatus();
      };
      _exit(sql::MakeStore(std::make_unique<HookedDatabase>(site.OpenDatabase(), kill_at_turn), {})
                    .ok()
                ? 0
                : 1);
    }
    int status = 0;
    waitpid(child, &status, 0);
    if (WIFSIGNALED(status)) continue;
    ASSERT_EQ(WEXITSTATUS(status), 0);
    break;
  }
  EXPECT_GT(kills, 20);
  EXPECT_FALSE(ReadAsFormat1().ok()) << "a server of format 1 could go on writing";
  Restart();
  ExpectWhole();
}

class Format1Fields : public Format1 {};
INSTANTIATE_TEST_SUITE_P(Kinds, Format1Fields, testing::Values("sqlite"),
                         [](const auto& kind) { return kind.param; });

TEST_P(Format1Fields, AllAreReadAndHashedAsBefore) {
  Restore("every_field.sql", 1'800'000'000);
  Restart();
  const auto level = catalog->Get("level").value();
  EXPECT_EQ(GridOf(level->map).header(), SampleHeader());
  EXPECT_EQ(GridOf(level->map).Cells(), kSampleCells);
  EXPECT_EQ(level->map->Encode().digest, level->head.digest) << "content IDs have changed";
  EXPECT_EQ(EncodeShape(level->map->shape()), level->head.shape);

  const auto roads = catalog->Get("roads").value();
  EXPECT_EQ(GraphOf(roads->map).data(), SampleGraph());
  EXPECT_EQ(roads->map->Encode().digest, roads->head.digest) << "content IDs have changed";
  EXPECT_EQ(EncodeShape(roads->map->shape()), roads->head.shape);

  const auto match = catalog->Get("match").value();
  EXPECT_EQ(match->head.expire_time, absl::FromUnixSeconds(seconds + 3600));
  EXPECT_EQ(GridOf(match->map).Cells(), GridOf(level->map->Edited(SampleEdits()).value()).Cells());
  EXPECT_EQ(Apply({.map_id = "match", .request_id = "tower-1"})->expire_time,
            match->head.expire_time);
}

}  // namespace
}  // namespace pathfinder::test
