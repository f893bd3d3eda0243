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
#include "spdlog/spdlog.h"

namespace pathfinder::rpc {
namespace {

std::vector<Method> AllMethods(Backend& backend, HealthService& health) {
  std::vector<Method> methods = health.Methods();
  for (const auto make : kMethods) methods.push_back(make(backend));
  for (const Question* question : kQuestions) methods.push_back(question->method(backend));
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
  add("scratch_bytes", "Memory reserved for searches.", backend.scratch.bytes());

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
  return readings;
}

// True if no admitted call is left.
bool AwaitCalls(const SharedCallState& shared, SteadyClock::duration limit) {
  const SteadyClock::time_point give_up = SteadyClock::now() + limit;
  while (shared.admitted > 0 && SteadyClock::now() < give_up) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return shared.admitted == 0;
}

}  // namespace

// Each part needs those before it. The listener stops only when every call has been let go of.
struct Server::Parts {
  Parts(ServerOptions server_options, Catalog& catalog, Tokens tokens)
      : options(std::move(server_options)),
        shared{std::move(tokens), ByteBudget(options.reply_bytes)},
        backend{options, catalog, metrics} {}

  const ServerOptions options;
  Metrics metrics;
  SharedCallState shared;
  Backend backend;
  HealthService health;
  Listener listener{AllMethods(backend, health), shared, metrics};
  std::unique_ptr<Metrics::Endpoint> metrics_endpoint;
};

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const ServerOptions& options,
                                                      Catalog& catalog) {
  Tokens tokens;
  if (!options.token_file.empty()) {
    ASSIGN_OR_RETURN(tokens, Tokens::Load(options.token_file));
  }
  auto parts = std::make_unique<Parts>(options, catalog, std::move(tokens));
  if (!options.metrics_address.empty()) {
    ASSIGN_OR_RETURN(parts->metrics_endpoint,
                     parts->metrics.Serve(options.metrics_address, [&all = *parts] {
                       return TakeReadings(all.backend, all.shared);
                     }));
  }
  // Moving a small call costs about as much as answering it, so the two scale together.
  const size_t network_threads = (options.threads + 1) / 2;
  ASSIGN_OR_RETURN(const int port,
                   parts->listener.Start({options.address, options.tls, network_threads,
                                          options.receive_bytes, options.max_connection_age}));
  return std::unique_ptr<Server>(new Server(std::move(parts), port));
}

Server::Server(std::unique_ptr<Parts> parts, int port) : parts_(std::move(parts)), port_(port) {}

Server::~Server() = default;

std::optional<int> Server::metrics_port() const {
  return parts_->metrics_endpoint ? std::optional(parts_->metrics_endpoint->port()) : std::nullopt;
}

void Server::Drain() {
  SharedCallState& shared = parts_->shared;
  parts_->health.ReportNotServing();
  std::this_thread::sleep_for(parts_->options.drain_delay);
  shared.phase = Phase::kDraining;
  if (!AwaitCalls(shared, parts_->options.grace_period)) {
    spdlog::warn("the grace period is over; ending {} calls", shared.admitted.load());
    shared.phase = Phase::kStopping;
    AwaitCalls(shared, std::chrono::milliseconds(500));
  }
  // The last replies have reached the socket, but closing it now could still reset them away.
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
}

}  // namespace pathfinder::rpc
