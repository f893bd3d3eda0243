// Three servers on one PostgreSQL, with racing writers, while servers and the database crash.

#include <array>
#include <atomic>
#include <mutex>
#include <optional>
#include <random>
#include <thread>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "tests/e2e/messages.h"
#include "tests/e2e/server_process.h"
#include "tests/e2e/service_client.h"
#include "tests/server/catalog/model.h"
#include "tests/server/store/postgres_server.h"
#include "tests/support/eventually.h"
#include "tests/support/grid_oracle.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {
namespace {

class Replicas : public testing::Test {
 protected:
  static constexpr int kReplicas = 3;

  Replicas() {
    for (int i = 0; i < kReplicas; ++i) Start(i);
    const auto upload = CellsUpload("world", blank.header.width, blank.header.height, blank.cells);
    uploaded = ClientOf(0)->Call(upload).value().map().version();
    model.Record(uploaded, "world", blank);
  }

  void Start(int replica) {
    servers[replica].emplace(std::vector<std::string>{"--store", database.url()});
    const std::lock_guard lock(mutex);
    clients[replica] = std::make_shared<ServiceClient>(servers[replica]->address());
  }

  std::shared_ptr<ServiceClient> ClientOf(size_t replica) {
    const std::lock_guard lock(mutex);
    return clients[replica % kReplicas];
  }

  // Tries replicas at random until one gives an answer other than UNAVAILABLE.
  template <typename Request>
  auto CallAny(std::mt19937& random, const Request& request) {
    decltype(ClientOf(0)->Call(request)) response;
    Eventually([&] {
      response = ClientOf(random())->Call(request);
      return !absl::IsUnavailable(response.status());
    });
    return response;
  }

  // Sets a cell, half of the time on condition that the map has not changed, and reads it back.
  void Write(std::mt19937& random, const std::string& request_id) {
    const auto before = CallAny(random, GetRequest("world"));
    ASSERT_OK(before);
    const Cell cell = RandomCell(random, blank);
    const uint32_t terrain = std::array{0, 0, 1, 3}[random() % 4];
    v1::EditMapRequest request = CellEdit("world", {{cell.x, cell.y}}, terrain);
    request.set_request_id(request_id);
    if (OneIn(random, 2)) request.set_expected_version(before->map().version());
    const auto response = CallAny(random, request);
    if (request.has_expected_version() && absl::IsAborted(response.status())) return;
    ASSERT_OK(response);

    const uint64_t version = response->map().version();
    model.Record(version, "world", std::vector<Edit>{{{cell.x, cell.y, 1, 1}, terrain}});
    Search(random, version);
    const std::lock_guard lock(mutex);
    expected_by_version[version] = request.expected_version();
    ++edits;
  }

  void Search(std::mt19937& random, uint64_t min_version) {
    const Cell start = RandomCell(random, blank);
    const Cell goal = RandomCell(random, blank);
    v1::FindPathRequest request = FindRequest("world", {start.x, start.y}, {goal.x, goal.y});
    request.set_min_version(min_version);
    const auto response = CallAny(random, request);
    ASSERT_OK(response);
    EXPECT_GE(response->map_version(), min_version);
    PathRequest asked;
    asked.start = start;
    asked.goals = {goal};
    model.Expect(response->map_version(),
                 [asked, answer = PlainAnswer(*response)](const PlainGrid& grid) {
                   return Judge(grid, asked, answer);
                 });
  }

  static PathAnswer PlainAnswer(const v1::FindPathResponse& response) {
    const std::map<v1::Outcome, Outcome> outcomes = {
        {v1::OUTCOME_FOUND, Outcome::kFound},
        {v1::OUTCOME_NO_PATH, Outcome::kNoPath},
        {v1::OUTCOME_START_BLOCKED, Outcome::kStartBlocked},
        {v1::OUTCOME_GOAL_BLOCKED, Outcome::kGoalBlocked}};
    PathAnswer answer;
    answer.outcome = outcomes.at(response.outcome());
    if (!response.has_path()) return answer;
    Path& path = answer.path.emplace();
    path.x.assign(response.path().x().begin(), response.path().x().end());
    path.y.assign(response.path().y().begin(), response.path().y().end());
    path.cost = response.path().cost();
    path.length = response.path().length();
    return answer;
  }

  void AwaitMoreEdits() {
    const int target = edits + 40;
    ASSERT_TRUE(Eventually([&] { return edits >= target; }));
  }

  const PlainGrid blank = FilledGrid(24, 16);
  PostgresServer database;
  std::array<std::optional<ServerProcess>, kReplicas> servers;
  Model model;
  uint64_t uploaded = 0;
  std::atomic<int> edits = 0;

  std::mutex mutex;
  std::array<std::shared_ptr<ServiceClient>, kReplicas> clients;
  std::map<uint64_t, uint64_t> expected_by_version;  // 0 for an edit with no condition.
};

TEST_F(Replicas, EachVersionHasOneWinnerAndEveryPathIsRight) {
  std::vector<std::jthread> callers(6);
  for (uint32_t i = 0; i < callers.size(); ++i) {
    callers[i] = std::jthread([this, i](const std::stop_token& stop) {
      std::mt19937 random(i);
      for (int n = 0; !stop.stop_requested() && !HasFailure(); ++n) {
        Write(random, absl::StrCat(i, "/", n));
        Search(random, 0);
      }
    });
  }
  for (int crash = 0; crash < 3 * kReplicas; ++crash) {
    AwaitMoreEdits();
    servers[crash % kReplicas]->Kill();
    AwaitMoreEdits();
    Start(crash % kReplicas);
    if (crash % 4 != 1) continue;
    AwaitMoreEdits();
    database.Stop();
    database.Start();
  }
  AwaitMoreEdits();
  callers.clear();

  uint64_t latest = uploaded;
  for (const auto& [version, expected] : expected_by_version) {
    EXPECT_THAT(expected, testing::AnyOf(0, latest)) << "version " << version;
    latest = version;
  }
  for (int i = 0; i < kReplicas; ++i) {
    const auto download = [&] {
      return ClientOf(i)->Call(GetRequest("world", "include_data: true")).value();
    };
    ASSERT_TRUE(Eventually([&] { return download().map().version() == latest; }));
    model.Expect(latest, Model::IsEqualTo({blank.header, download().grid().cells()}));
    EXPECT_THAT(servers[i]->Log(), testing::Not(testing::HasSubstr(PostgresServer::kPassword)));
  }
  const absl::StatusOr<size_t> claims = model.Verify();
  ASSERT_OK(claims);
  std::cout << edits << " edits, " << *claims << " answers checked\n";
}

}  // namespace

}  // namespace pathfinder::test
