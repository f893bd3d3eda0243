// The API's rules for uploads, edits, forks and expiry.

#include "tests/server/catalog/catalog_fixture.h"
#include "tests/support/sample_maps.h"

namespace pathfinder::test {
namespace {

class Writes : public CatalogFixture {};

TEST_F(Writes, IdenticalContentKeepsItsVersionEvenIfEditsMadeIt) {
  const uint64_t uploaded = Upload("a", "...").value().version;
  EXPECT_EQ(Upload("a", "...").value().version, uploaded);
  EXPECT_EQ(Apply({.map_id = "a"}).value().version, uploaded);
  const uint64_t edited = Set("a", {1, 0}, kWall).value().version;
  EXPECT_GT(edited, uploaded);
  Restart();
  EXPECT_EQ(Upload("a", ".#.").value().version, edited);
  EXPECT_GT(Upload("a", "...").value().version, edited);
  EXPECT_THAT(Upload("a", "...", {}, edited), FailsWith(Code::kAborted, "expected_version"));
}

TEST_F(Writes, ContentIdsAreDerivedAndFixed) {
  const std::string id = Upload("", ".#.").value().map_id;
  EXPECT_THAT(id, testing::MatchesRegex("content:[0-9a-f]{32}"));
  EXPECT_EQ(Upload("", ".#.").value().map_id, id);
  EXPECT_NE(Upload("", "./#/.").value().map_id, id);
  EXPECT_OK(Upload(id, ".#."));
  EXPECT_THAT(Upload(id, "..."), FailsWith(Code::kInvalidArgument, "reserved"));
  EXPECT_THAT(Set(id, {0, 0}, kWall), FailsWith(Code::kInvalidArgument, "fork"));
  EXPECT_THAT(catalog->Fork({id, "content:mine", {}}),
              FailsWith(Code::kInvalidArgument, "reserved"));
  ASSERT_OK(catalog->Fork({id, "mine", {}}));
  EXPECT_OK(Set("mine", {0, 0}, kWall));
}

TEST_F(Writes, BadInputIsNamedAndChangesNothing) {
  const uint64_t version = Upload("a", "...").value().version;
  const auto invalid = [](const char* text) { return FailsWith(Code::kInvalidArgument, text); };
  EXPECT_OK(Upload(std::string(122, 'a') + "._:/-9", "."));
  EXPECT_THAT(Upload(std::string(129, 'a'), "."), invalid("1 to 128"));
  EXPECT_THAT(catalog->Get("two\nlines"), invalid("two\\nlines"));
  EXPECT_THAT(catalog->Get(std::string("a\0", 2)), invalid("map_id"));
  EXPECT_THAT(catalog->Delete(""), invalid("map_id"));
  EXPECT_THAT(catalog->Fork({"a b", "c", {}}), invalid("source_map_id"));
  EXPECT_THAT(Upload("a", ".", absl::Seconds(-1)), invalid("ttl is -1s"));
  EXPECT_THAT(catalog->Fork({"a", "b", absl::InfiniteDuration()}), invalid("ttl"));
  EXPECT_THAT(catalog->Upload({"a", Creating(PlainGrid{{.width = 2, .height = 2}, "abc"})}),
              invalid("grid.cells"));
  EXPECT_THAT(Apply({.map_id = "a", .edits = {SetCell({0, 0}, kWall), SetCell({3, 0}, kWall)}}),
              invalid("edits[1]"));
  EXPECT_THAT(Apply({.map_id = "a", .request_id = std::string(129, 'r')}), invalid("request_id"));
  const std::string long_id(129, 'r');
  EXPECT_THAT(catalog->Upload({"a", Creating(Draw("#")), {}, {}, long_id}), invalid("request_id"));
  EXPECT_THAT(catalog->Fork({"a", "b", {}, long_id}), invalid("request_id"));
  EXPECT_THAT(catalog->Delete("a", long_id), invalid("request_id"));
  EXPECT_THAT(Apply({.map_id = "a", .keep_connected = {{Cell{0, 0}, Cell{9, 0}}}}),
              invalid("keep_connected[0]"));
  EXPECT_THAT(Apply({.map_id = "a", .keep_connected = std::vector<Route>(101)}), invalid("101"));
  EXPECT_THAT(catalog->List(-1, ""), invalid("page_size"));
  EXPECT_THAT(catalog->List(1, "garbage"), invalid("page_token"));
  EXPECT_EQ(Drawing("a"), "...");
  EXPECT_EQ(catalog->Get("a").value()->version(), version);
}

TEST_F(Writes, ListPagesThroughMapsWithoutLoadingThem) {
  for (const char* id : {"d", "b", "a", "c"}) ASSERT_OK(Upload(id, ".."));
  Restart();
  ASSERT_OK(catalog->Get("b"));
  const MapPage first = catalog->List(2, "").value();
  const MapPage second = catalog->List(2, first.next_page_token).value();
  EXPECT_EQ(first.maps.at(0).shape.width, 2);
  EXPECT_EQ(first.maps.at(0).memory_bytes, 0);
  EXPECT_GT(first.maps.at(1).memory_bytes, 0);
  EXPECT_EQ(second.maps.at(0).map_id + second.maps.at(1).map_id, "cd");
  EXPECT_EQ(second.next_page_token, "");
  EXPECT_EQ(catalog->stats().loads, 1);
}

TEST_F(Writes, ListPagesThroughAPrefix) {
  for (const char* id : {"a", "m_1", "m_2", "m_3", "mx4", "z"}) ASSERT_OK(Upload(id, "."));
  const MapPage first = catalog->List(2, "", "m_").value();
  const MapPage second = catalog->List(2, first.next_page_token, "m_").value();
  EXPECT_EQ(first.maps.at(0).map_id + first.maps.at(1).map_id + second.maps.at(0).map_id,
            "m_1m_2m_3");
  EXPECT_EQ(second.maps.size(), 1);
  EXPECT_EQ(second.next_page_token, "");
  for (const std::string& prefix :
       {std::string("m%"), std::string("a\0", 2), std::string("\xff")}) {
    EXPECT_THAT(catalog->List(0, "", prefix).value().maps, testing::IsEmpty());
  }
}

TEST_F(Writes, AForkNamesItsSourceUntilItIsUploadedOver) {
  const auto source_of = [&](const char* id) {
    return catalog->List(1, "", id).value().maps.at(0).source_map_id;
  };
  ASSERT_OK(Upload("level", "..."));
  EXPECT_EQ(catalog->Fork({"level", "a", {}}).value().source_map_id, "level");
  ASSERT_OK(catalog->Fork({"a", "b", {}}));
  EXPECT_EQ(Set("a", {0, 0}, 2).value().source_map_id, "level");
  ASSERT_OK(catalog->Delete("level"));
  Restart();
  EXPECT_EQ(source_of("a") + " " + source_of("b"), "level a");
  EXPECT_EQ(Upload("a", "#").value().source_map_id, "");
  EXPECT_EQ(Upload("b", "...").value().source_map_id, "") << "the same content is an upload too";
  EXPECT_EQ(source_of("a") + source_of("b"), "");
}

TEST_F(Writes, TheNextSearchSeesAnEditAndARunningOneDoesNot) {
  ASSERT_OK(Upload("a", ".#."));
  Settled();
  const std::shared_ptr<const Snapshot> running = catalog->Get("a").value();
  ASSERT_OK(Set("a", {1, 0}, kOpen));
  EXPECT_EQ(Cost("a", Cell{0, 0}, Cell{2, 0}), 2);
  ASSERT_OK(catalog->Delete("a"));
  EXPECT_EQ(Drawing("a"), "NOT_FOUND");
  EXPECT_EQ(GridOf(running->map).TerrainAt({1, 0}), kWall);
}

TEST_F(Writes, KeepConnectedRefusesTheTowerThatWallsOffTheExit) {
  const uint64_t version = Upload("a", ".../.#.").value().version;
  const auto build_at = [&](Cell cell) {
    return Apply({.map_id = "a",
                  .edits = {SetCell(cell, kWall)},
                  .keep_connected = {{Cell{0, 0}, Cell{0, 0}}, {Cell{0, 0}, Cell{2, 0}}}});
  };
  EXPECT_THAT(build_at({1, 0}), FailsWith(Code::kFailedPrecondition, "keep_connected[1]"));
  EXPECT_THAT(build_at({2, 0}), FailsWith(Code::kFailedPrecondition, "goal blocked"));
  EXPECT_EQ(catalog->Get("a").value()->version(), version);
  EXPECT_OK(build_at({0, 1}));
  EXPECT_EQ(Drawing("a"), ".../##.");
}

TEST_F(Writes, ARetriedRequestGetsItsFirstAnswer) {
  const uint64_t version = Upload("a", "...").value().version;
  const EditRequest request = {
      .map_id = "a", .edits = {SetCell({2, 0}, 5)}, .expected_version = version, .request_id = "r"};
  const auto answer = [&] {
    const MapInfo info = Apply(request).value();
    return std::tuple(info.map_id, info.version, info.shape, info.expire_time);
  };
  const auto first = answer();
  ASSERT_OK(Upload("a", "."));
  Restart();
  EXPECT_EQ(answer(), first);
  EXPECT_EQ(Drawing("a"), ".");
  seconds += 600;
  EXPECT_THAT(Apply(request), FailsWith(Code::kAborted, "expected_version"));
}

TEST_F(Writes, AForkIsIndependent) {
  ASSERT_OK(Upload("level", "..."));
  ASSERT_OK(Set("level", {0, 0}, 2));
  ASSERT_OK(catalog->Fork({"level", "match", {}}));
  EXPECT_THAT(catalog->Fork({"level", "level", {}}), FailsWith(Code::kAlreadyExists, "level"));
  ASSERT_OK(Set("level", {1, 0}, 3));
  ASSERT_OK(Set("match", {2, 0}, 4));
  EXPECT_EQ(Drawing("level"), "23.");
  ASSERT_OK(catalog->Delete("level"));
  Restart();
  EXPECT_EQ(Drawing("match"), "2.4");
}

TEST_F(Writes, ExpiryFreesMemoryAndTheStore) {
  ASSERT_OK(Upload("level", Field(64), absl::Seconds(10)));
  ASSERT_OK(catalog->Fork({"level", "match", absl::Seconds(10)}));
  seconds += 9;
  EXPECT_EQ(Apply({.map_id = "match"}).value().expire_time, absl::FromUnixSeconds(seconds + 10));
  seconds += 1;
  EXPECT_EQ(Drawing("level"), "NOT_FOUND");
  EXPECT_EQ(Drawing("match"), Field(64));
  EXPECT_TRUE(Eventually([&] { return catalog->stats().stored_maps == 1; }));
  seconds += 9;
  EXPECT_TRUE(Eventually([&] {
    const CatalogStats stats = catalog->stats();
    return stats.cache_bytes == 0 && stats.stored_bytes == 0;
  }));
}

TEST_F(Writes, TheLogStaysShortHoweverLongTheEditsGoOn) {
  options.min_log_weight = 6500;  // 24 of these edits.
  Restart();
  ASSERT_OK(Upload("a", "...."));
  for (int i = 0; i < 140; ++i) ASSERT_OK(Set("a", {i % 4, 0}, 2 + i % 7));
  ASSERT_OK(catalog->Fork({"a", "b", {}}));
  ASSERT_OK(Set("a", {0, 0}, kWall));
  Restart();
  EXPECT_EQ(Drawing("a"), "#678");
  EXPECT_EQ(Drawing("b"), "5678");
  EXPECT_LT(catalog->stats().stored_bytes, 500) << "the fork did not compact its source's log";
}

TEST_F(Writes, GraphsAreStoredAndForkedAndHaveNoCells) {
  const MapInfo info = catalog->Upload({"roads", Creating(SampleGraph()), {}, {}}).value();
  EXPECT_EQ(info.shape, (MapShape{.kind = kGraphKind.stored_as, .node_count = 3, .edge_count = 2}));
  EXPECT_EQ(catalog->Upload({"roads", Creating(SampleGraph()), {}, {}}).value().version,
            info.version);
  ASSERT_OK(catalog->Fork({"roads", "copy", {}}));
  EXPECT_THAT(Set("copy", {0, 0}, kWall), FailsWith(Code::kInvalidArgument, "graph"));
  Restart();
  EXPECT_EQ(Cost("copy", NodeId{1}, NodeId{2}), 2.5);
  EXPECT_EQ(&GraphOf(catalog->Get("roads").value()->map),
            &GraphOf(catalog->Get("copy").value()->map));
  EXPECT_LE(Settled().index_builds, 1);
}

TEST_F(Writes, MinVersionWaitsForAWriteButNotForADeletedMap) {
  const uint64_t version = Upload("a", ".").value().version;
  EXPECT_EQ(Drawing("a", version), ".");
  EXPECT_EQ(catalog->GetIfCached("a", version + 1), nullptr);
  EXPECT_EQ(Drawing("a", version + 1), "UNAVAILABLE");
  EXPECT_EQ(Drawing("new", version + 1), "UNAVAILABLE");

  options.min_version_wait = absl::Minutes(10);
  Restart();
  EXPECT_THAT(catalog->Get("new", version + 1, [] { return absl::CancelledError("gone"); }),
              FailsWith(Code::kCancelled, "gone"));
  EXPECT_OK(catalog->Get("new", version + 1, [&] { return Upload("new", "..").status(); }));
  ASSERT_OK(catalog->Delete("a"));
  EXPECT_EQ(Drawing("a", version), "NOT_FOUND");
}

}  // namespace

}  // namespace pathfinder::test
