// How the SDK finds replicas, and leaves them.

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <set>
#include <thread>

#include "gmock/gmock.h"
#include "pathfinder/client.h"
#include "tests/client/sdk/name_server.h"
#include "tests/client/sdk/scripted_server.h"
#include "tests/e2e/server_process.h"
#include "tests/support/status_matchers.h"

namespace pathfinder {
namespace {

std::string PortOf(const std::string& address) { return address.substr(address.find(':')); }

TEST(ChannelsTest, FollowsANameToANewReplica) {
  test::NameServer names(2);
  test::ServerProcess old_replica({"--listen", "127.0.0.2:0"});
  const std::string port = PortOf(old_replica.address());
  const test::ServerProcess new_replica({"--listen", "127.0.0.3" + port});
  ClientOptions options;
  options.max_attempts = 100;
  options.timeout = std::chrono::seconds(20);  // Less than gRPC would wait by itself.
  const Client client("dns://" + names.address() + "/replicas.test" + port, options);
  ASSERT_OK(client.CheckHealth());
  names.PointTo(3);
  old_replica.Terminate();
  EXPECT_OK(client.CheckHealth());
}

TEST(ChannelsTest, SendsOnlyOtherMachinesCallsToAProxy) {
  const test::ServerProcess server;
  test::ServerProcess proxy;
  proxy.Kill();
  const std::string port = PortOf(server.address());
  const test::NameServer names(1);
  const std::string by_name = "dns://" + names.address() + "/127.example.test" + port;
  EXPECT_OK(Client(by_name).CheckHealth());

  setenv("grpc_proxy", ("http://" + proxy.address()).c_str(), 1);
  setenv("no_grpc_proxy", "", 1);
  for (const char* host : {"127.0.0.1", "localhost", "dns:///LOCALHOST", "ipv4:127.0.0.1"}) {
    EXPECT_OK(Client(host + port).CheckHealth()) << host;
  }
  EXPECT_FALSE(Client(by_name).CheckHealth().ok());
  unsetenv("grpc_proxy");
  unsetenv("no_grpc_proxy");
}

TEST(ChannelsTest, AnIdleClientKeepsItsConnection) {
  const test::ServerProcess server;
  const auto sockets = [&] {
    std::set<std::string> names;
    for (const auto& entry :
         std::filesystem::directory_iterator("/proc/" + std::to_string(server.pid()) + "/fd")) {
      std::error_code closed;
      const std::string name = std::filesystem::read_symlink(entry, closed);
      if (name.starts_with("socket:")) names.insert(name);
    }
    return names;
  };
  const Client client(server.address());
  ASSERT_OK(client.CheckHealth());
  const auto before = sockets();
  std::this_thread::sleep_for(std::chrono::seconds(9));  // Several pings.
  EXPECT_EQ(sockets(), before);
}

TEST(ChannelsTest, GivesALargeRequestsPingsMoreTime) {
  const test::ServerProcess server;
  ClientOptions options;
  options.max_attempts = 1;
  const Client client(server.address(), options);
  v1::UploadMapRequest large;
  large.set_map_id("large");
  large.mutable_grid()->set_width(600);
  large.mutable_grid()->set_height(600);
  large.mutable_grid()->mutable_cells()->resize(600 * 600);
  ASSERT_OK(client.UploadMap(large));
  ASSERT_OK(client.CheckHealth());

  server.Signal(SIGSTOP);
  auto uploaded = client.CallAsync(large);
  absl::Status health;
  while (health.ok()) health = client.CheckHealth();  // The signal takes a moment.
  EXPECT_EQ(health.code(), absl::StatusCode::kUnavailable);
  std::this_thread::sleep_for(std::chrono::seconds(2));
  server.Signal(SIGCONT);
  EXPECT_OK(uploaded.get());
}

TEST(ChannelsTest, RetriesACallThatAProxyBrokeOff) {
  test::ScriptedServer server({grpc::UNKNOWN});
  EXPECT_OK(Client(server.address()).ListMaps({}));
  EXPECT_THAT(server.requests(), ::testing::SizeIs(2));
}

}  // namespace

}  // namespace pathfinder
