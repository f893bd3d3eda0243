#ifndef PATHFINDER_SERVER_RPC_JOBS_BACKEND_H_
#define PATHFINDER_SERVER_RPC_JOBS_BACKEND_H_

#include <cstddef>

#include "server/base/memory_account.h"
#include "server/catalog/catalog.h"
#include "server/rpc/jobs/slow_log.h"
#include "server/rpc/server_options.h"
#include "server/runtime/metrics.h"
#include "server/runtime/scratch_pool.h"
#include "server/runtime/turnstile.h"
#include "server/runtime/worker_pool.h"

namespace pathfinder::rpc {

// What the handlers work with. Search workers never wait for the store, and reads that wait for a
// version never hold up the write that would bring it, so each has a pool of its own.
struct Backend {
  // These threads mostly wait, so their number has nothing to do with the CPUs.
  static constexpr size_t kStoreWorkers = 8;
  static constexpr size_t kStoreQueue = 1024;
  static constexpr size_t kMaxWaitingUploads = 256;

  const ServerOptions& options;
  Catalog& catalog;
  Metrics& metrics;

  SlowLog slow_log{options.slow_search};
  Turnstile uploads{options.max_uploads, kMaxWaitingUploads};
  WorkerPool searches{"search", {options.threads, options.max_queue, options.queue_bytes}};
  WorkerPool reads{"read", {kStoreWorkers, kStoreQueue, options.queue_bytes}};
  WorkerPool writes{"write", {kStoreWorkers, kStoreQueue, options.queue_bytes}};
  // The search threads' slots, then the write threads'.
  ScratchPool scratch{searches.threads() + writes.threads(), options.scratch_bytes};
  // The rest is for what the account does not see: gRPC's buffers, the database's, and stacks.
  MemoryAccount::Limit memory{options.memory_bytes / 100 * 82,
                              [this](absl::FunctionRef<bool()> enough) {
                                scratch.Shed(enough);
                                catalog.Shed(enough);
                              }};
};

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_JOBS_BACKEND_H_
