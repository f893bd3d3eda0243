// The replicated compose file's layout as local processes: PostgreSQL, two replicas, and HAProxy
// with the same configuration. Also the same replicas as the SDK reaches them in Kubernetes.

#include <arpa/inet.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <functional>
#include <optional>
#include <stdexcept>
#include <system_error>
#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "pathfinder/client.h"
#include "tests/e2e/messages.h"
#include "tests/e2e/raw_connection.h"
#include "tests/e2e/server_process.h"
#include "tests/e2e/service_client.h"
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

class TwoReplicas : public ::testing::Test {
 protected:
  void StartBoth(const std::vector<std::string>& flags) {
    flags_ = flags;
    // Outgoing connections take their ports on 127.0.0.1, so these stay free during a restart.
    Start(0, "127.0.0.2:0");
    Start(1, "127.0.0.3:0");
  }

  void StartBehindProxy(const std::vector<std::string>& flags = {}) {
    StartBoth(flags);
    proxy_.emplace(replicas_[0]->address(), replicas_[1]->address());
    client_.emplace(proxy_->address());
  }

  void StartRoundRobin() {
    StartBoth({});
    client_.emplace(absl::StrCat("ipv4:", replicas_[0]->address(), ",", replicas_[1]->address()));
  }

  void Start(int replica, const std::string& address) {
    std::vector<std::string> flags = flags_;
    flags.insert(flags.end(), {"--listen", address, "--store", database_.url(), "--metrics-listen",
                               "127.0.0.1:0"});
    replicas_[replica].emplace(flags);
  }

  double SearchesOn(int replica) {
    return replicas_[replica]->Metric(R"(pathfinder_calls_total{method="FindPath",status="OK"})");
  }

  void AwaitSearchOn(int replica) {
    while (SearchesOn(replica) == 0 && Running()) absl::SleepFor(absl::Milliseconds(10));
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

  // Four threads search and one edits, through the SDK, until the result is dropped.
  std::vector<std::jthread> StartCallers() {
    client_->UploadMap(DrawnUpload("door", ".../...")).value();
    const uint64_t wall =
        client_->UploadMap(DrawnUpload("wall", ".#./...")).value().map().version();
    std::vector<std::jthread> callers;
    callers.push_back(Repeat([this] { SwingDoor(); }));
    while (callers.size() <= 4)
      callers.push_back(Repeat([this, wall] { ExpectCost("wall", wall, 4); }));
    AwaitSearchOn(0);
    AwaitSearchOn(1);
    return callers;
  }

  void Restart(int replica, int signal) {
    AwaitTraffic();
    const std::string address = replicas_[replica]->address();
    replicas_[replica]->Signal(signal);
    EXPECT_EQ(replicas_[replica]->Wait(), signal == SIGTERM ? 0 : 128 + signal);
    AwaitTraffic();
    Start(replica, address);
    AwaitSearchOn(replica);
  }

  void RestartEachTwiceAndKillOne() {
    const auto callers = StartCallers();
    for (int round = 0; round < 5; ++round) Restart(round % 2, round < 4 ? SIGTERM : SIGKILL);
  }

  // The callers' own calls must all succeed. Those of an impatient one, within a few seconds.
  void FreezeOne() {
    const auto callers = StartCallers();
    replicas_[0]->Signal(SIGSTOP);
    for (int in_a_row = 0; in_a_row < 100 && Running();) {
      const bool answered = client_->CheckHealth({.timeout = std::chrono::milliseconds(500)}).ok();
      in_a_row = answered ? in_a_row + 1 : 0;
    }
    AwaitTraffic();
  }

  void TearDown() override { EXPECT_LT(absl::Now(), give_up_); }

  std::vector<std::string> flags_;
  const absl::Time give_up_ = absl::Now() + absl::Minutes(2);
  PostgresServer database_;
  std::array<std::optional<ServerProcess>, 2> replicas_;
  std::optional<Proxy> proxy_;
  std::optional<Client> client_;
  std::atomic<int> searches_ = 0;
  std::atomic<int> edits_ = 0;
};

using ProxyTest = TwoReplicas;
using RoundRobinTest = TwoReplicas;

TEST_F(RoundRobinTest, ARollingRestartAndACrashLoseNoCall) {
  StartRoundRobin();
  RestartEachTwiceAndKillOne();
}

TEST_F(RoundRobinTest, AFrozenReplicaIsLeft) {
  StartRoundRobin();
  FreezeOne();
}

TEST_F(ProxyTest, ARollingRestartAndACrashLoseNoCall) {
  StartBehindProxy();
  RestartEachTwiceAndKillOne();
}

TEST_F(ProxyTest, AFrozenReplicaIsLeft) {
  StartBehindProxy();
  FreezeOne();
}

TEST_F(ProxyTest, AgingConnectionsLoseNoCall) {
  StartBehindProxy({"--max-connection-age", "100ms"});
  const auto callers = StartCallers();
  absl::SleepFor(absl::Seconds(3));
  AwaitTraffic();
}

TEST_F(ProxyTest, WithADrainDelayEvenACallerThatNeverRetriesLosesNoCall) {
  StartBehindProxy({"--drain-delay", "2s", "--max-connection-age", "0"});
  const auto callers = StartCallers();
  const ServiceClient plain(proxy_->address());
  const std::jthread caller = Repeat([&] { EXPECT_OK(plain.Call(v1::ListMapsRequest())); });
  Restart(0, SIGTERM);
  Restart(1, SIGTERM);
}

TEST_F(ProxyTest, AReplicaThatIsNotServingGetsNoCalls) {
  StartBehindProxy({"--drain-delay", "10m"});
  const auto callers = StartCallers();
  replicas_[0]->Signal(SIGTERM);
  for (double before = -1; before != SearchesOn(0) && Running();) {
    before = SearchesOn(0);
    AwaitTraffic();
  }
}

TEST_F(ProxyTest, TheLastReplyOfAStoppingReplicaArrivesWhole) {
  StartBehindProxy({"--grace-period", "10m"});
  const uint64_t version = client_->UploadMap(RoughUpload("rough", 512)).value().map().version();
  const std::string options = absl::StrCat("algorithm: ALGORITHM_ASTAR min_version: ", version);
  std::vector requests(5000, FindRequest("rough", {0, 0}, {20, 20}, options));
  requests.resize(10'000, FindRequest("rough", {0, 0}, {511, 511}, options));
  const ServiceClient plain(proxy_->address());
  PendingCall call = plain.Start(BatchOf(requests, "time_limit { seconds: 2 }"));
  const auto begun = [&](int replica) {
    return replicas_[replica]->Metric(R"(pathfinder_queue_wait_seconds_count{method="FindPaths"})");
  };
  while (begun(0) + begun(1) == 0 && Running()) absl::SleepFor(absl::Milliseconds(10));
  for (const auto& replica : replicas_) replica->Signal(SIGTERM);
  EXPECT_OK(call.Wait().status());
}

TEST_F(ProxyTest, SaysWhyItCannotPassACallOn) {
  StartBehindProxy();
  RawConnection poster(proxy_->address());
  const uint32_t stream =
      poster.Open("/pathfinder.v1.MapService/ListMaps", {{"content-type", "application/json"}});
  poster.Send(stream, "{}", true);
  EXPECT_THAT(poster.AwaitReply(stream), ::testing::HasSubstr("must be application/grpc"));
  for (auto& replica : replicas_) replica->Kill();
  EXPECT_THAT(ServiceClient(proxy_->address()).Call(v1::ListMapsRequest()),
              FailsWith(absl::StatusCode::kUnavailable, "no replica is serving"));
}

TEST_F(ProxyTest, PassesLargeMessagesAndErrors) {
  StartBehindProxy();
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
