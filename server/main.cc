#include <malloc.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <future>
#include <string>
#include <thread>
#include <utility>

#include "absl/synchronization/mutex.h"
#include "server/base/memory_account.h"
#include "server/base/status_macros.h"
#include "server/catalog/catalog.h"
#include "server/engine/kinds.h"
#include "server/flags.h"
#include "server/rpc/server.h"
#include "server/rpc/transport/library_logs.h"
#include "server/runtime/logging.h"
#include "server/store/store.h"
#include "spdlog/spdlog.h"

namespace pathfinder {
namespace {

void TuneProcess() {
  // Debian's Abseil checks every lock for deadlocks even in release builds, which slows gRPC.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  // Left to adapt, malloc keeps freed requests and replies of up to 32 MiB in every thread's arena.
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 8 << 20);
  // Each arena reserves 64 MiB of address space.
  if (MemoryAccount::counts_address_space()) mallopt(M_ARENA_MAX, 2);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is to fail the write, as a full disk does.
}

// Ready at the first SIGTERM or SIGINT. A second one, or `limit` later, the process ends whatever
// it is doing: every acknowledged write is already durable. Call before any thread starts.
std::future<void> AwaitStopSignal(std::chrono::milliseconds limit) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::promise<void> stop;
  std::future<void> stopped = stop.get_future();
  std::thread([signals, limit, stop = std::move(stop)]() mutable {
    int signal = 0;
    sigwait(&signals, &signal);
    stop.set_value();
    const timespec timeout = absl::ToTimespec(absl::FromChrono(limit));
    // A debugger or SIGCONT ends the wait too, and must not end the drain.
    while (sigtimedwait(&signals, nullptr, &timeout) < 0 && errno == EINTR) {
    }
    spdlog::warn("stopping without waiting any longer");
    std::_Exit(EXIT_SUCCESS);
  }).detach();
  return stopped;
}

// Keeps SIGHUP from ending the process. Call before any thread starts.
sigset_t BlockHangUps() {
  sigset_t hang_up;
  sigemptyset(&hang_up);
  sigaddset(&hang_up, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &hang_up, nullptr);
  return hang_up;
}

std::jthread ReloadOnSignal(const sigset_t& hang_up, rpc::Server& server) {
  return std::jthread([hang_up, &server](const std::stop_token& stop) {
    const std::stop_callback wake(stop, [self = pthread_self()] { pthread_kill(self, SIGHUP); });
    for (int signal = 0; sigwait(&hang_up, &signal) == 0 && !stop.stop_requested();) {
      server.Reload();
    }
  });
}

std::string HostOf(const std::string& address) { return address.substr(0, address.rfind(':')); }

void WarnIfOpenToAll(const rpc::ServerOptions& options) {
  const std::string host = HostOf(options.address);
  if (host.starts_with("127.") || host == "[::1]") return;
  if (!options.token_file.empty() || !options.tls.client_ca.empty()) return;
  spdlog::log(options.tls.certificate.empty() ? spdlog::level::warn : spdlog::level::info,
              "{} is beyond loopback, with no --token-file or --tls-client-ca: anyone who can "
              "reach it can change every map",
              host);
}

void Announce(const Flags& flags, const Catalog& catalog, const rpc::Server& server) {
  const rpc::ServerOptions& options = flags.server;
  const std::string host = HostOf(options.address);
  spdlog::info("pathfinder-server {}: store {}, {} threads, cache {} MiB", PATHFINDER_VERSION,
               catalog.store_traits().name, options.threads, flags.cache_bytes >> 20);
  if (const std::optional<int> port = server.metrics_port()) {
    spdlog::info("metrics at http://{}:{}/metrics", HostOf(options.metrics_address), *port);
  }
  spdlog::info("listening on {}:{}", host, server.port());
}

absl::Status Serve(const Flags& flags) {
  constexpr auto kTimeToClose = std::chrono::milliseconds(1500);
  const sigset_t hang_up = BlockHangUps();
  const std::future<void> stop =
      AwaitStopSignal(flags.server.drain_delay + flags.server.grace_period + kTimeToClose);

  WarnIfOpenToAll(flags.server);
  ASSIGN_OR_RETURN(std::unique_ptr<Store> store, OpenStore(flags.store, flags.quotas));
  CatalogOptions options;
  options.cache_bytes = flags.cache_bytes;
  options.on_background_error = [](const absl::Status& error) {
    spdlog::warn("{}", std::string(error.message()));
  };
  ASSIGN_OR_RETURN(const auto catalog,
                   Catalog::Open(std::move(store), AllMapKinds(), std::move(options)));
  ASSIGN_OR_RETURN(const auto server, rpc::Server::Start(flags.server, *catalog));
  const std::jthread reloader = ReloadOnSignal(hang_up, *server);
  Announce(flags, *catalog, *server);

  stop.wait();
  spdlog::info("draining");
  server->Drain();
  return absl::OkStatus();
}

int Main(const Flags& flags) {
  TuneProcess();
  StartLogging(flags.log_format, flags.log_level);
  rpc::CaptureLibraryLogs();
  if (const absl::Status status = Serve(flags); !status.ok()) {
    spdlog::error("{}", std::string(status.message()));
    return EXIT_FAILURE;
  }
  spdlog::info("stopped");
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace pathfinder

int main(int argc, char** argv) try {
  const auto parsed = pathfinder::ParseFlags(argc, argv);
  const auto* flags = std::get_if<pathfinder::Flags>(&parsed);
  return flags == nullptr ? std::get<int>(parsed) : pathfinder::Main(*flags);
} catch (const std::exception& error) {  // Such as a thread that cannot be started.
  std::fprintf(stderr, "pathfinder-server: %s\n", error.what());
  return EXIT_FAILURE;
}
