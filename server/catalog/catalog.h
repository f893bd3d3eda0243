// Maps by ID. The store is the truth; memory is a cache of it, within a byte budget.

#ifndef PATHFINDER_SERVER_CATALOG_CATALOG_H_
#define PATHFINDER_SERVER_CATALOG_CATALOG_H_

#include <cstdint>
#include <functional>
#include <memory>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/clock.h"
#include "server/catalog/requests.h"
#include "server/catalog/snapshot.h"
#include "server/query/flow_field.h"
#include "server/search/interrupt.h"
#include "server/search/scratch.h"
#include "server/store/store.h"

namespace pathfinder {

struct CatalogOptions {
  size_t cache_bytes = size_t{1} << 30;  // For maps, indexes and flow fields together.
  absl::Duration min_version_wait = absl::Milliseconds(500);
  std::function<absl::Time()> clock = absl::Now;
  // Told of failures that no call is waiting for, from any thread.
  std::function<void(const absl::Status&)> on_background_error = [](const absl::Status&) {};
};

struct CatalogStats {
  // Gauges. The store's are up to a second old.
  uint64_t cached_maps = 0;
  uint64_t cache_bytes = 0;
  uint64_t cache_budget_bytes = 0;
  uint64_t stored_maps = 0;
  uint64_t stored_bytes = 0;
  bool store_reachable = true;
  uint64_t pending_index_builds = 0;

  // Counters.
  uint64_t hits = 0;
  uint64_t misses = 0;
  uint64_t loads = 0;
  uint64_t evictions = 0;
  uint64_t index_builds = 0;
  uint64_t index_builds_skipped = 0;  // For want of memory.
  double index_build_seconds = 0;
  uint64_t flow_field_hits = 0;
  uint64_t flow_field_misses = 0;
};

// Thread-safe. It validates its requests, and its errors are the API's. A call blocks only on the
// store and on other writes to the same map; Get of a cached map blocks on neither.
class Catalog {
 public:
  // Starts the background threads, which the destructor stops.
  static absl::StatusOr<std::unique_ptr<Catalog>> Open(std::unique_ptr<Store> store,
                                                       CatalogOptions options = {});
  ~Catalog();

  // The map's latest version, loaded if need be. `interrupt` ends the wait for `min_version`.
  absl::StatusOr<std::shared_ptr<const Snapshot>> Get(absl::string_view map_id,
                                                      uint64_t min_version = 0,
                                                      Interrupt interrupt = NeverInterrupt);

  static MapInfo Describe(const Snapshot& snapshot);

  // In order of ID. A `page_size` of 0 means 100, and one above 1,000 means 1,000.
  absl::StatusOr<MapPage> List(int32_t page_size, absl::string_view page_token);

  absl::StatusOr<MapInfo> Upload(UploadRequest request);

  // `scratch` serves the searches of `keep_connected`, and is untouched without any.
  absl::StatusOr<MapInfo> Edit(const EditRequest& request, Scratch& scratch,
                               Interrupt interrupt = NeverInterrupt);

  absl::StatusOr<MapInfo> Fork(const ForkRequest& request);

  absl::Status Delete(absl::string_view map_id);

  // Call after each query that succeeded, with the request's movement. It makes index builds yield,
  // and earns a popular movement its own index.
  void NoteSearch(const Snapshot& snapshot, const Movement& movement);

  // GetFlowField on `snapshot`, through a cache of recent fields.
  absl::StatusOr<std::shared_ptr<const FlowField>> FlowFieldOf(const Snapshot& snapshot,
                                                               const FlowFieldRequest& request,
                                                               Scratch& scratch,
                                                               Interrupt interrupt);

  CatalogStats stats() const;
  const StoreTraits& store_traits() const;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_CATALOG_CATALOG_H_
