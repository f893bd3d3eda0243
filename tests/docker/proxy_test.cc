// The replicated compose file's layout as local processes: PostgreSQL, two replicas, and HAProxy
// with the same configuration.

#include <arpa/inet.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <functional>
#include <iostream>
#include <optional>
#include <stdexcept>
#include <system_error>
#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "pathfinder/client.h"
#include "tests/e2e/messages.h"
#include "tests/e2e/server_process.h"
#include "tests/server/store/postgres_server.h"
#include "tests/support/find_program.h"
#include "tests/support/status_matchers.h"

namespace pathfinder::test {
namespace {

class Proxy {
 public:
  Proxy(const std::string& first_replica, const std::string& second_replica) {
    const std::string program = FindProgram("haproxy", "/usr/sbin");
    if (program.empty()) throw std::runtime_error("install haproxy");
    // HAProxy inherits a listening socket, so no other process can take its port first.
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in local = {};
    local.sin_family = AF_INET;
    local.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof local;
    auto* name = reinterpret_cast<sockaddr*>(&local);
    if (bind(listener, name, size) != 0 || listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, name, &size) != 0) {
      throw std::system_error(errno, std::generic_category(), "listening for the proxy");
    }
    address_ = absl::StrCat("127.0.0.1:", ntohs(local.sin_port));
    const std::array settings = {absl::StrCat("PROXY_LISTEN=fd@", listener),
                                 "REPLICA_1=" + first_replica, "REPLICA_2=" + second_replica};
    const std::array<const char*, 4> environment = {settings[0].c_str(), settings[1].c_str(),
                                                    settings[2].c_str(), nullptr};
    pid_ = fork();
    if (pid_ == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      execle(program.c_str(), "haproxy", "-db", "-f", PATHFINDER_HAPROXY_CONFIG, nullptr,
             environment.data());
      _exit(127);
    }
    close(listener);
    if (pid_ < 0) throw std::system_error(errno, std::generic_category(), "starting the proxy");
  }
  Proxy(const Proxy&) = delete;
  Proxy& operator=(const Proxy&) = delete;
  ~Proxy() {
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }

  const std::string& address() const { return address_; }

 private:
  std::string address_;
  pid_t pid_ = 0;
};

class ProxyTest : public ::testing::Test {
 protected:
  void SetUp() override {
    // Outgoing connections take their ports on 127.0.0.1, so these stay free during a restart.
    Start(0, "127.0.0.2:0");
    Start(1, "127.0.0.3:0");
    proxy_.emplace(replicas_[0]->address(), replicas_[1]->address());
    client_.emplace(proxy_->address());
  }

  void Start(int replica, const std::string& address) {
    replicas_[replica].emplace(
        std::vector<std::string>{"--listen", address, "--store", database_.url()});
  }

  // Calls `step` from a thread of its own until that is stopped, a step fails, or time is up.
  std::jthread Repeat(std::function<void()> step) {
    return std::jthread([this, step = std::move(step)](const std::stop_token& stop) {
      while (!stop.stop_requested() && Running()) step();
    });
  }

  bool Running() const { return !HasFailure() && absl::Now() < give_up_; }

  void ExpectCost(const std::string& map_id, uint64_t version, double cost) {
    const auto answer = client_->FindPath(
        FindRequest(map_id, {0, 0}, {2, 0}, absl::StrCat("min_version: ", version)));
    ASSERT_OK(answer);
    EXPECT_EQ(answer->path().cost(), cost);
    ++searches_;
  }

  // Opens or shuts the door, and reads the write back from whichever replica answers.
  void SwingDoor() {
    const bool shut = edits_ % 2 == 0;
    const auto edited = client_->EditMap(CellEdit(
        "door", {{1, 0}}, shut ? 1 : 0, absl::StrCat("request_id: 'swing-", edits_.load(), "'")));
    ASSERT_OK(edited);
    ExpectCost("door", edited->map().version(), shut ? 4 : 2);
    ++edits_;
  }

  // Returns once both kinds of call have made progress.
  void AwaitTraffic() const {
    const int searches = searches_ + 200;
    const int edits = edits_ + 5;
    while ((searches_ < searches || edits_ < edits) && Running())
      absl::SleepFor(absl::Milliseconds(10));
  }

  const absl::Time give_up_ = absl::Now() + absl::Minutes(2);
  PostgresServer database_;
  std::array<std::optional<ServerProcess>, 2> replicas_;
  std::optional<Proxy> proxy_;
  std::optional<Client> client_;
  std::atomic<int> searches_ = 0;
  std::atomic<int> edits_ = 0;
};

TEST_F(ProxyTest, ARollingRestartAndACrashLoseNoCall) {
  ASSERT_OK(client_->UploadMap(DrawnUpload("door", ".../...")));
  const auto wall = client_->UploadMap(DrawnUpload("wall", ".#./..."));
  ASSERT_OK(wall);
  {
    std::vector<std::jthread> callers;
    callers.push_back(Repeat([&] { SwingDoor(); }));
    while (callers.size() <= 4)
      callers.push_back(Repeat([&] { ExpectCost("wall", wall->map().version(), 4); }));
    for (int round = 0; round < 5; ++round) {
      AwaitTraffic();
      ServerProcess& replica = *replicas_[round % 2];
      const std::string address = replica.address();
      if (round < 4) {
        EXPECT_EQ(replica.Terminate(), 0);
      } else {
        replica.Kill();
      }
      AwaitTraffic();
      Start(round % 2, address);
      absl::SleepFor(absl::Milliseconds(500));  // Two of the proxy's checks.
    }
    EXPECT_LT(absl::Now(), give_up_);
  }
  std::cout << searches_ << " searches and " << edits_ << " edits\n";
}

TEST_F(ProxyTest, PassesLargeMessagesAndErrors) {
  constexpr int kSide = 2500;
  const auto uploaded =
      client_->UploadMap(CellsUpload("large", kSide, kSide, std::string(kSide * kSide, '\0')));
  ASSERT_OK(uploaded);
  const auto map = client_->GetMap(GetRequest(
      "large", absl::StrCat("include_data: true min_version: ", uploaded->map().version())));
  ASSERT_OK(map);
  EXPECT_EQ(map->grid().cells().size(), kSide * kSide);
  EXPECT_THAT(client_->GetMap(GetRequest("absent")),
              FailsWith(absl::StatusCode::kNotFound, "absent"));
}

}  // namespace

}  // namespace pathfinder::test
