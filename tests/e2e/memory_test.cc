// Work that does not fit in memory is refused, and the server goes on.

#include <sys/resource.h>

#include "server/base/memory_account.h"
#include "tests/e2e/test_service.h"
#include "tests/support/engine.h"
#include "tests/support/eventually.h"

namespace pathfinder::test {
namespace {

v1::UploadMapRequest OpenField(const std::string& map_id, uint32_t side) {
  return CellsUpload(map_id, side, side, std::string(size_t{side} * side, '\0'));
}

v1::GetFlowFieldRequest FlowOn(const std::string& map_id) {
  return Proto<v1::GetFlowFieldRequest>(absl::StrCat("map_id: '", map_id, "' goals { cell {} }"));
}

TEST(Memory, ASearchThatCannotFitIsRefusedAndOthersGoOn) {
  TestService service({"--memory-mb", "200"});
  service.Ok(OpenField("large", 4096));
  service.Ok(DrawnUpload("small", "..."));
  EXPECT_THAT(service.Try(FlowOn("large")), FailsWith(Code::kResourceExhausted, "--memory-mb"));
  EXPECT_EQ(service.Ok(FlowOn("small")).directions(), "\x08\x04\x04");
  EXPECT_EQ(service.server.Metric("pathfinder_memory_refusals_total"), 1);

  // A short search pays only for the part of the map that it comes to.
  const auto range =
      Proto<v1::GetReachableRequest>("map_id: 'large' start { cell {} } max_cost: 1");
  EXPECT_EQ(service.Ok(range).costs_size(), 3);
}

TEST(Memory, AnUploadThatCannotFitChangesNothing) {
  const TestService service({"--memory-mb", "40", "--cache-mb", "1000"});
  const uint64_t version = service.Ok(DrawnUpload("m", "...")).map().version();
  EXPECT_THAT(service.Try(RoughUpload("m", 4096)),
              FailsWith(Code::kResourceExhausted, "--memory-mb"));
  EXPECT_EQ(service.Ok(GetRequest("m")).map().version(), version);
}

TEST(Memory, IdleScratchGivesWayToOtherWork) {
  TestService service({"--memory-mb", "120", "--scratch-mb", "1000", "--cache-mb", "20"});
  service.Ok(OpenField("field", 2200));
  service.Ok(FlowOn("field"));
  ASSERT_GT(service.server.Metric("pathfinder_scratch_bytes"), 70e6);
  service.Ok(RoughUpload("rough", 3000));
  EXPECT_EQ(service.server.Metric("pathfinder_scratch_bytes"), 0);
}

TEST(Memory, AnIndexThatRunsOutIsSkipped) {
  TestService service({"--memory-mb", "100", "--cache-mb", "10000"});
  service.Ok(OpenField("field", 1500));
  ASSERT_OK(service.client.AwaitIndexed("field"));
  EXPECT_EQ(service.server.Metric("pathfinder_index_builds_skipped_total"), 1);
  EXPECT_EQ(service.Ok(FindRequest("field", {0, 0}, {1499, 0})).path().cost(), 1499);
}

TEST(Memory, ALimitedAddressSpaceNeverEndsTheProcess) {
  const TemporaryFolder folder;
  // The second set of flags promises memory that the system then refuses.
  for (const char* memory_mb : {"", "100000"}) {
    std::vector<std::string> flags = {"--store", folder.File("maps.db")};
    if (*memory_mb != '\0') flags.insert(flags.end(), {"--memory-mb", memory_mb});
    TestService service(flags, {{RLIMIT_AS, size_t{2} << 30}});
    service.Ok(OpenField("field", 4096));
    ASSERT_OK(service.client.AwaitIndexed("field"));
    EXPECT_EQ(service.server.Metric("pathfinder_index_builds_skipped_total"), 1);
    EXPECT_EQ(service.Ok(FindRequest("field", {0, 0}, {4095, 0})).path().cost(), 4095);
  }
}

TEST(Memory, AShortSearchDoesNotWaitForALongOnesScratch) {
  TestService service({"--threads", "2", "--scratch-mb", "60", "--max-call-time", "0"});
  service.Ok(RoughUpload("rough", 2048));
  const PendingCall long_one = service.client.Start(EndlessMatrix("rough", 2048));
  Eventually("it has passed the budget",
             [&] { return service.server.Metric("pathfinder_scratch_bytes") > 60 << 20; });
  EXPECT_OK(service.Try(FindRequest("rough", {0, 0}, {3, 0})));
  EXPECT_EQ(service.server.Metric(CallsSeries("GetCostMatrix", "OK")), 0);
}

class ColdMaps : public ::testing::Test {
 protected:
  static constexpr int kMaps = 30;

  ColdMaps() {
    v1::UploadMapRequest upload = RoughUpload("", 2048);
    for (int i = 0; i < kMaps; ++i) {
      upload.set_map_id(absl::StrCat(i));
      service.Ok(upload);
    }
    for (int i = 0; i < 3 * kMaps; ++i) {
      requests.push_back(FindRequest(absl::StrCat(i % kMaps), {i, 0}, {i, 0}));
    }
  }

  // The maps take more than all of this memory.
  TemporaryFolder folder;
  TestService service{
      {"--store", folder.File("maps.db"), "--memory-mb", "110", "--cache-mb", "12"}};
  std::vector<v1::FindPathRequest> requests;
};

TEST_F(ColdMaps, ABatchHoldsAFewAtATimeAndLoadsEachOnce) {
  const auto reply = service.Ok(BatchOf(requests));
  ASSERT_EQ(reply.results_size(), 3 * kMaps);
  for (int i = 0; i < 3 * kMaps; ++i) {
    EXPECT_EQ(CellsOf(reply.results(i).response().path()), absl::StrCat(i, ",0"))
        << reply.results(i).error().message();
  }
  EXPECT_LE(service.server.Metric("pathfinder_cache_loads_total"), kMaps);
}

TEST_F(ColdMaps, ABatchLoadsNoMorePastItsTimeLimit) {
  const auto reply = service.Ok(BatchOf(requests, "time_limit { nanos: 5000000 }"));
  ASSERT_EQ(reply.results_size(), 3 * kMaps);
  EXPECT_EQ(reply.results(10).error().code(), static_cast<int>(Code::kDeadlineExceeded));
  EXPECT_LE(service.server.Metric("pathfinder_cache_loads_total"), 5);
}

TEST(Memory, AReplyPastTheLimitIsNeverBuilt) {
  constexpr int kSide = 4096;
  std::string cells(size_t{kSide} * kSide, '\0');
  for (int y = 1; y < kSide; y += 2)
    cells.replace(y * kSide + y / 2 % 2, kSide - 1, kSide - 1, '\1');
  // There is room for the search, but not for the path's eight million points.
  const TestService service({"--memory-mb", "450"});
  service.Ok(CellsUpload("serpent", kSide, kSide, std::move(cells)));
  auto request = FindRequest("serpent", {0, 0}, {0, kSide - 2});
  request.mutable_start()->mutable_point();
  EXPECT_THAT(service.Try(request), FailsWith(Code::kOutOfRange, "128 MiB"));
  request.set_form(v1::PATH_FORM_TURNS);
  EXPECT_EQ(service.Ok(request).path().x_size(), kSide);
}

TEST(Memory, AForkOwnsOnlyWhatItChanged) {
  TestService service;
  service.Ok(RoughUpload("level", 512));
  ASSERT_OK(service.client.AwaitIndexed("level"));
  const auto info = [&](const char* id) { return service.Ok(GetRequest(id)).map(); };
  EXPECT_EQ(info("level").own_memory_bytes(), info("level").memory_bytes());
  EXPECT_EQ(service.Ok(ForkRequestOf("level", "match")).map().own_memory_bytes(), 0);
  EXPECT_EQ(info("level").own_memory_bytes(), 0);

  const double before = service.server.Metric("pathfinder_cache_bytes");
  service.Ok(CellEdit("match", {{5, 5}}, 1));
  ASSERT_OK(service.client.AwaitIndexed("match"));
  const double own = info("match").own_memory_bytes();
  // The version from before its mend is freed a moment later.
  EXPECT_TRUE(Eventually([&] {
    return service.server.Metric("pathfinder_cache_bytes") - before == own;
  })) << own;
  service.Ok(DeleteRequest("level"));
  EXPECT_EQ(info("match").own_memory_bytes(), info("match").memory_bytes());
}

TEST(Memory, AnIndexBuildStaysWithinWhatItAsksFor) {
  std::mt19937 random(1);
  PlainGrid specks = FilledGrid(400, 400);
  for (int i = 0; i < 20'000; ++i) specks.Set(RandomCell(random, specks), 1);
  GraphData lattice;
  lattice.node_count = 100'000;
  for (NodeId node = 0; node < lattice.node_count; ++node) {
    for (const NodeId step : {1, 300, 99'999, 99'700}) {
      lattice.tails.push_back(node);
      lattice.heads.push_back((node + step) % lattice.node_count);
      lattice.costs.push_back(Between(random, 1, 9));
    }
  }
  // The lattice has no small separators and gets landmarks. This gets a hierarchy.
  GraphData streets;
  streets.node_count = lattice.node_count;
  for (size_t edge = 0; edge < lattice.tails.size(); ++edge) {
    if (Between(random, 0, 9) >= 4) continue;
    streets.tails.push_back(lattice.tails[edge]);
    streets.heads.push_back(lattice.heads[edge]);
    streets.costs.push_back(lattice.costs[edge]);
  }
  for (const MapHandle& map :
       {MapOf(FilledGrid(400, 400)), MapOf(specks), MapOf(RandomGrid(random, 500, true)),
        MapOf(lattice), MapOf(streets)}) {
    const auto build_within = [&](size_t bytes) {
      const MemoryAccount::Limit limit(MemoryAccount::used() + bytes, nullptr);
      return WithinMemory([&] { return map->BuildIndex({}, NeverInterrupt); }).status();
    };
    const IndexStatus status = map->StatusOf({});
    const size_t asked = status.bytes + status.working_bytes;
    EXPECT_OK(build_within(asked));
    EXPECT_THAT(build_within(asked / 4), FailsWith(Code::kResourceExhausted, "memory"));
  }
}

}  // namespace
}  // namespace pathfinder::test
