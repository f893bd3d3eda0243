#include "server/rpc/server.h"

#include <algorithm>
#include <thread>
#include <utility>
#include <vector>

#include "server/base/memory_account.h"
#include "server/base/status_macros.h"
#include "server/rpc/jobs/backend.h"
#include "server/rpc/methods.h"
#include "server/rpc/paths/questions.h"
#include "server/rpc/transport/health.h"
#include "server/rpc/transport/listener.h"
#include "server/rpc/transport/reflection.h"
#include "spdlog/spdlog.h"

namespace pathfinder::rpc {
namespace {

std::vector<Method> AllMethods(Backend& backend, HealthService& health) {
  std::vector<Method> methods = health.Methods();
  for (const auto make : kMethods) methods.push_back(make(backend));
  for (const Question* question : kQuestions) methods.push_back(question->method(backend));
  AddReflection(methods);
  return methods;
}

std::vector<Metrics::Reading> TakeReadings(const Backend& backend, const SharedCallState& shared) {
  std::vector<Metrics::Reading> readings;
  const auto add = [&](const std::string& name, const char* help, auto value) {
    readings.push_back({"pathfinder_" + name, help, static_cast<double>(value)});
  };
  const WorkerPool::Load searches = backend.searches.load();
  add("calls_in_flight", "Calls accepted and not yet answered.", shared.admitted.load());
  add("queue_depth", "Searches and batches that wait for a worker.", searches.waiting_jobs);
  add("queue_bytes", "The size of their requests.", searches.waiting_bytes);
  add("workers", "Search workers.", backend.searches.workers());
  add("workers_busy", "Threads that are searching.", searches.busy_threads);
  add("store_queue_depth", "Calls that wait for a thread that uses the store.",
      backend.reads.load().waiting_jobs + backend.writes.load().waiting_jobs);
  add("reply_bytes", "Replies being built or sent.", shared.replies.used());
  add("memory_bytes", "All that the server has allocated.", MemoryAccount::used());
  add("memory_limit_bytes", "The limit on that.", MemoryAccount::limit());
  add("memory_refusals_total", "Calls and index builds that found too little memory.",
      MemoryAccount::refusals());
  add("inflated_bytes", "Large compressed requests, once inflated.", shared.inflated.used());
  add("stalled_calls_total", "Calls ended by --stall-timeout.", shared.stalls.stalls());
  add("scratch_bytes", "Memory that searches have touched.", backend.scratch.bytes());

  const CatalogStats stats = backend.catalog.stats();
  add("cache_maps", "Maps in memory.", stats.cached_maps);
  add("cache_bytes", "Maps, indexes and flow fields in memory.", stats.cache_bytes);
  add("cache_budget_bytes", "The limit on those.", stats.cache_budget_bytes);
  add("cache_hits_total", "Lookups that found the map in memory.", stats.hits);
  add("cache_misses_total", "Lookups that did not.", stats.misses);
  add("cache_loads_total", "Maps loaded from the store.", stats.loads);
  add("cache_evictions_total", "Maps dropped from memory.", stats.evictions);
  add("flow_field_hits_total", "Flow fields served from the cache.", stats.flow_field_hits);
  add("flow_field_misses_total", "Flow fields computed.", stats.flow_field_misses);
  add("index_builds_pending", "Indexes waiting to be built.", stats.pending_index_builds);
  add("index_builds_total", "Indexes built.", stats.index_builds);
  add("index_builds_skipped_total", "Indexes that did not fit in memory.",
      stats.index_builds_skipped);
  add("index_build_seconds_total", "Time spent building indexes.", stats.index_build_seconds);
  add("store_maps", "Maps in the store.", stats.stored_maps);
  add("store_bytes", "Their size there.", stats.stored_bytes);
  add("store_reachable", "1 if the store answers.", stats.store_reachable);
  add("store_full", "1 if the last write found the store's disk full.", stats.store_full);
  add("store_rewinds_total", "Times that the store lost writes.", stats.store_rewinds);
  return readings;
}

// True if no admitted call is left. Connections get a moment to close by themselves, which those of
// health watches and of peers that do not answer never do.
bool AwaitCalls(const Listener& listener, const SharedCallState& shared,
                SteadyClock::duration limit) {
  constexpr auto kTimeToHangUp = std::chrono::milliseconds(200);
  SteadyClock::time_point last_busy = SteadyClock::now();
  const SteadyClock::time_point give_up = last_busy + limit;
  while (!listener.AwaitClosed(std::chrono::milliseconds(5))) {
    const SteadyClock::time_point now = SteadyClock::now();
    if (shared.admitted > 0) {
      if (now >= give_up) return false;
      last_busy = now;
    } else if (now - last_busy >= kTimeToHangUp) {
      break;
    }
  }
  return true;
}

void LogReload(const char* what, const absl::Status& status) {
  if (status.ok()) return spdlog::info("reloaded the {}", what);
  spdlog::error("keeping the old {}: {}", what, std::string(status.message()));
}

}  // namespace

// Each part needs those before it. The listener stops only when every call has been let go of.
struct Server::Parts {
  Parts(ServerOptions server_options, Catalog& catalog)
      : options(std::move(server_options)),
        shared{TokenFile(options.token_file), ByteBudget(options.reply_bytes),
               ByteBudget(options.receive_bytes), StallWatch(options.stall_timeout)},
        backend{options, catalog, metrics} {}

  const ServerOptions options;
  Certificates certificates{options.tls};
  Metrics metrics;
  SharedCallState shared;
  Backend backend;
  HealthService health;
  Listener listener{AllMethods(backend, health), shared, metrics};
  std::unique_ptr<Metrics::Endpoint> metrics_endpoint;
};

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const ServerOptions& options,
                                                      Catalog& catalog) {
  auto parts = std::make_unique<Parts>(options, catalog);
  RETURN_IF_ERROR(parts->shared.tokens.Load());
  RETURN_IF_ERROR(parts->certificates.Load());
  if (!options.metrics_address.empty()) {
    ASSIGN_OR_RETURN(parts->metrics_endpoint,
                     parts->metrics.Serve(options.metrics_address, [&all = *parts] {
                       return TakeReadings(all.backend, all.shared);
                     }));
  }
  // Moving a small call costs about as much as answering it, so the two scale together.
  const size_t network_threads = (options.threads + 1) / 2;
  ASSIGN_OR_RETURN(
      const int port,
      parts->listener.Start({options.address, parts->certificates.MakeCredentials(),
                             network_threads, options.receive_bytes, options.max_connection_age}));
  return std::unique_ptr<Server>(new Server(std::move(parts), port));
}

Server::Server(std::unique_ptr<Parts> parts, int port) : parts_(std::move(parts)), port_(port) {}

Server::~Server() = default;

std::optional<int> Server::metrics_port() const {
  return parts_->metrics_endpoint ? std::optional(parts_->metrics_endpoint->port()) : std::nullopt;
}

void Server::Reload() {
  TokenFile& tokens = parts_->shared.tokens;
  Certificates& certificates = parts_->certificates;
  if (tokens.in_use()) LogReload("tokens", tokens.Load());
  if (certificates.in_use()) LogReload("certificates", certificates.Load());
  if (!tokens.in_use() && !certificates.in_use()) spdlog::info("there is nothing to reload");
}

void Server::Drain() {
  SharedCallState& shared = parts_->shared;
  Listener& listener = parts_->listener;
  parts_->health.ReportNotServing();
  std::this_thread::sleep_for(parts_->options.drain_delay);
  shared.phase = Phase::kDraining;
  listener.StopAccepting();
  if (AwaitCalls(listener, shared, parts_->options.grace_period)) return;
  spdlog::warn("the grace period is over; ending {} calls", shared.admitted.load());
  shared.phase = Phase::kStopping;
  AwaitCalls(listener, shared, std::chrono::milliseconds(500));
}

}  // namespace pathfinder::rpc
