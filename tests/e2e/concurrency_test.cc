#include <atomic>
#include <map>
#include <thread>

#include "tests/e2e/test_service.h"

namespace pathfinder::test {
namespace {

// Each version has one terrain all over, so a path's cost gives away the content that answered.
TEST(Concurrency, SixteenClientsQueryWhileAMapIsReplacedAndDeleted) {
  const TemporaryFolder folder;
  const TestService service({"--threads", "4", "--store", folder.File("maps.db")});
  constexpr int kSide = 48;
  std::atomic<uint64_t> latest_seen = 0;
  std::vector<std::vector<v1::FindPathResponse>> answers(16);
  std::map<uint64_t, int> terrain_of_version;
  {
    std::vector<std::jthread> clients;
    clients.reserve(answers.size());
    for (auto& mine : answers) {
      clients.emplace_back([&](const std::stop_token& stop) {
        const ServiceClient client(service.server.address());
        while (!stop.stop_requested()) {
          const auto answer = client.Call(FindRequest("m", {0, 7}, {kSide - 1, 7}));
          if (absl::IsNotFound(answer.status())) continue;
          ASSERT_OK(answer);
          mine.push_back(*answer);
          latest_seen = answer->map_version();
        }
      });
    }
    for (int terrain = 2; terrain < 62; ++terrain) {
      const std::string cells(size_t{kSide} * kSide, static_cast<char>(terrain));
      const uint64_t version = service.Ok(CellsUpload("m", kSide, kSide, cells)).map().version();
      terrain_of_version[version] = terrain;
      Eventually("a client sees the upload", [&] { return latest_seen == version; });
      if (terrain % 3 == 0) service.Ok(DeleteRequest("m"));
    }
  }
  for (const auto& mine : answers) {
    uint64_t previous = 0;
    for (const v1::FindPathResponse& answer : mine) {
      ASSERT_EQ(answer.path().cost(), (kSide - 1) * terrain_of_version.at(answer.map_version()));
      ASSERT_GE(answer.map_version(), previous);
      previous = answer.map_version();
    }
  }
}

TEST(Concurrency, UploadsPastTheLimitWaitTheirTurn) {
  TestService service({"--max-uploads", "1", "--threads", "1"});
  PendingCall stalled = service.client.Open("/pathfinder.v1.MapService/UploadMap");
  service.AwaitMetric("pathfinder_calls_in_flight", 1);
  PendingCall impatient = service.client.Start(DrawnUpload("impatient", "."));
  PendingCall patient = service.client.Start(DrawnUpload("patient", "."));
  service.AwaitMetric("pathfinder_calls_in_flight", 3);
  impatient.Cancel();
  service.AwaitMetric(CallsSeries("UploadMap", "CANCELLED"), 1);
  EXPECT_EQ(service.Ok(v1::ListMapsRequest()).maps_size(), 0);

  stalled.Cancel();
  EXPECT_OK(patient.Wait());
  EXPECT_EQ(service.Ok(v1::ListMapsRequest()).maps_size(), 1);
}

TEST(Concurrency, MapsComeBackFromTheStoreAfterARestart) {
  const TemporaryFolder folder;
  const std::vector<std::string> flags = {"--store", folder.File("maps.db")};
  TestService(flags).Ok(DrawnUpload("m", ".5."));
  const TestService restarted(flags);
  const auto request = FindRequest("m", {0, 0}, {2, 0});
  EXPECT_EQ(restarted.Ok(BatchOf({request, request})).results(1).response().path().cost(), 6);
}

}  // namespace

}  // namespace pathfinder::test
