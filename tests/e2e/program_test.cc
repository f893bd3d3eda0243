// pathfinder-server as an operator meets it: flags, health, starting and stopping.

#include <csignal>

#include "tests/e2e/test_service.h"

namespace pathfinder::test {
namespace {

using ::testing::HasSubstr;

TEST(Program, PrintsItsVersion) {
  const auto ending = ServerProcess::RunToEnd({"--version"});
  EXPECT_EQ(ending.exit_code, 0);
  EXPECT_THAT(ending.output,
              ::testing::MatchesRegex("pathfinder-server [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST(Program, ReadsTheEnvironmentAndPrefersFlags) {
  const ServerProcess server({"--threads", "5"},
                             {"PATHFINDER_THREADS=2", "PATHFINDER_CACHE_MB=77"});
  EXPECT_THAT(server.Log(), HasSubstr("5 threads, cache 77 MiB"));
}

TEST(Program, KeepsMapsInTheUsersDataFolderByDefault) {
  const TemporaryFolder home;
  const ServerProcess server(
      {}, {"PATHFINDER_STORE=", "XDG_DATA_HOME=", "HOME=" + home.path().string()});
  EXPECT_TRUE(std::filesystem::exists(home.File(".local/share/pathfinder/maps.db")));
}

TEST(Program, NamesABadSetting) {
  for (const auto& [flag, value] : {std::pair{"--threads", "0"},
                                    {"--cache-mb", "-5"},
                                    {"--max-queue", "many"},
                                    {"--listen", "50051"},
                                    {"--listen", "127.0.0.1:99999"},
                                    {"--max-call-time", "soon"},
                                    {"--token-file", ""},
                                    {"--log-format", "xml"}}) {
    const auto ending = ServerProcess::RunToEnd({flag, value});
    EXPECT_EQ(ending.exit_code, 2);
    EXPECT_THAT(ending.output,
                ::testing::ContainsRegex(absl::StrCat(flag, " .* is '", value, "'; allowed")));
  }
  EXPECT_THAT(ServerProcess::RunToEnd({}, {"PATHFINDER_THREADS=x"}).output,
              HasSubstr("PATHFINDER_THREADS"));
}

TEST(Program, FailsOnATakenPort) {
  const ServerProcess first;
  const std::string by_name = "localhost" + first.address().substr(first.address().find(':'));
  for (const auto& [flag, address] : {std::pair{"--listen", first.address()},
                                      {"--listen", by_name},
                                      {"--metrics-listen", first.address()}}) {
    const auto ending = ServerProcess::RunToEnd({flag, address});
    EXPECT_EQ(ending.exit_code, 1);
    EXPECT_THAT(ending.output,
                ::testing::ContainsRegex(first.address() + ": the port is .*in use"));
  }
}

TEST(Program, AnswersHealthChecksAndReflection) {
  const TestService service;
  EXPECT_TRUE(service.client.Serving().value());
  EXPECT_TRUE(service.client.Serving("pathfinder.v1.PathService").value());
  EXPECT_EQ(service.client.Serving("other").status().code(), Code::kNotFound);

  const auto reflect = [&](const std::string& request) {
    return service.client
        .StartRaw("/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo", request)
        .Wait()
        .value();
  };
  const std::string list_services = reflect("\x3a\x01*");
  EXPECT_THAT(list_services, HasSubstr("pathfinder.v1.MapService"));
  EXPECT_THAT(list_services, HasSubstr("grpc.health.v1.Health"));
  EXPECT_THAT(reflect("\x22\x19pathfinder.v1.PathService"), HasSubstr("GetFlowFieldRequest"));
}

TEST(Program, OnSigtermReportsNotServingButAnswersForTheDrainDelay) {
  TestService service({"--drain-delay", "10m"});
  service.Ok(DrawnUpload("m", ".."));
  PendingCall watch = service.client.StartRaw("/grpc.health.v1.Health/Watch", "");
  EXPECT_EQ(watch.Next(), "\x08\x01");  // SERVING
  service.server.Signal(SIGTERM);
  EXPECT_EQ(watch.Next(), "\x08\x02");  // NOT_SERVING
  EXPECT_FALSE(service.client.Serving().value());
  EXPECT_OK(service.Try(FindRequest("m", {0, 0}, {1, 0})));
  EXPECT_EQ(service.server.Terminate(), 0);  // A second signal does not wait.
}

TEST(Program, OnSigtermFinishesRunningCallsAndRefusesNewOnes) {
  TestService service({"--grace-period", "10m"});
  service.Ok(RoughUpload("rough", 512));
  const PendingCall watch = service.client.StartRaw("/grpc.health.v1.Health/Watch", "");
  const auto slow = FindRequest("rough", {0, 0}, {511, 511},
                                "algorithm: ALGORITHM_ASTAR form: PATH_FORM_COST_ONLY");
  PendingCall running =
      service.client.Start(BatchOf(std::vector(2000, slow), "time_limit { seconds: 2 }"));
  service.AwaitMetric("pathfinder_calls_in_flight", 1);

  service.server.Signal(SIGTERM);
  Eventually("new calls are refused", [&] { return !service.Try(GetRequest("rough")).ok(); });
  EXPECT_THAT(ServiceClient(service.server.address()).Call(GetRequest("rough")),
              FailsWith(Code::kUnavailable, "refused"));
  EXPECT_OK(running.Wait());
  EXPECT_EQ(service.server.Wait(), 0);
  EXPECT_THAT(service.server.Log(), ::testing::EndsWith("stopped\n"));
}

TEST(Program, EndsCallsThatOutlastTheGracePeriod) {
  TestService service({"--grace-period", "50ms", "--max-call-time", "0", "--threads", "1"});
  service.Ok(RoughUpload("rough", 512));
  PendingCall running = service.client.Start(EndlessMatrix("rough", 512));
  PendingCall queued = service.client.Start(EndlessMatrix("rough", 512));
  service.AwaitMetric("pathfinder_calls_in_flight", 2);
  EXPECT_EQ(service.server.Terminate(), 0);
  EXPECT_EQ(running.Wait().status().code(), Code::kUnavailable);
  EXPECT_EQ(queued.Wait().status().code(), Code::kUnavailable);
}

}  // namespace

}  // namespace pathfinder::test
