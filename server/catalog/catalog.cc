// The catalog's reads.

#include "server/catalog/catalog.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_format.h"
#include "server/base/status_macros.h"
#include "server/catalog/validation.h"
#include "server/engine/core/limits.h"
#include "server/engine/core/records/records.h"

namespace pathfinder {
namespace {

constexpr size_t kDefaultPageSize = 100;
constexpr size_t kMaxPageSize = 1000;
constexpr absl::Duration kMinVersionPoll = absl::Milliseconds(20);
constexpr int kMaxLoadAttempts = 16;

}  // namespace

absl::StatusOr<std::unique_ptr<Catalog>> Catalog::Open(std::unique_ptr<Store> store, MapKinds kinds,
                                                       CatalogOptions options) {
  std::unique_ptr<Catalog> catalog(new Catalog(std::move(store), kinds, std::move(options)));
  ASSIGN_OR_RETURN(const StoreUsage usage, catalog->MeasureStore());
  catalog->sweeper_ = std::jthread(std::bind_front(&Catalog::SweepUntil, catalog.get()));
  if (catalog->store_traits().shared) {
    catalog->watcher_ =
        std::jthread(std::bind_front(&Catalog::WatchUntil, catalog.get()), usage.sequence);
  }
  return catalog;
}

Catalog::Catalog(std::unique_ptr<Store> store, MapKinds kinds, CatalogOptions options)
    : store_(std::move(store)),
      options_(std::move(options)),
      cache_(options_.cache_bytes, /*may_evict=*/store_->traits().durable),
      loader_(*store_, kinds, cache_),
      flow_fields_(cache_),
      indexer_(options_.index_policy, cache_, loader_, map_locks_) {}

Catalog::~Catalog() = default;

std::shared_ptr<const Snapshot> Catalog::GetIfCached(absl::string_view map_id,
                                                     uint64_t min_version) {
  std::shared_ptr<const Snapshot> snapshot = FindLive(map_id, min_version);
  if (snapshot != nullptr) hits_.fetch_add(1, std::memory_order_relaxed);
  return snapshot;
}

Catalog::SnapshotOr Catalog::Get(absl::string_view map_id, uint64_t min_version,
                                 Interrupt interrupt, absl::Duration waited) {
  if (auto cached = GetIfCached(map_id, min_version)) return cached;
  RETURN_IF_ERROR(ValidateMapId("map_id", map_id));
  ++misses_;
  const absl::Time deadline = absl::Now() + options_.min_version_wait - waited;
  while (true) {
    // Read before the map: once the store has passed `min_version`, an absent map is not on its
    // way.
    bool store_has_caught_up = true;
    if (min_version > 0) {
      ASSIGN_OR_RETURN(const StoreUsage usage, store_->ReadUsage());
      store_has_caught_up = usage.sequence >= min_version;
    }
    SnapshotOr snapshot = LoadOnce(map_id, min_version);
    const bool is_behind = snapshot.ok()
                               ? (*snapshot)->version() < min_version
                               : absl::IsNotFound(snapshot.status()) && !store_has_caught_up;
    if (!is_behind) return snapshot;
    if (absl::Now() >= deadline) {
      return absl::UnavailableError(absl::StrFormat(
          "min_version is %d, but map \"%s\" %s", min_version, map_id,
          snapshot.ok() ? absl::StrFormat("is at version %d", (*snapshot)->version())
                        : "does not exist yet"));
    }
    RETURN_IF_ERROR(interrupt());
    absl::SleepFor(kMinVersionPoll);
  }
}

MapInfo Catalog::Describe(const Snapshot& snapshot) { return Describe(snapshot.head, &snapshot); }

MapInfo Catalog::Describe(const MapSummary& stored, const Snapshot* in_memory) {
  MapInfo info = {stored.map_id, stored.version, DecodeShape(stored.shape), stored.expire_time,
                  stored.source_map_id};
  if (in_memory != nullptr) {
    info.indexed = in_memory->indexed;
    info.cell_size = in_memory->map->cell_size();
    info.memory_bytes = in_memory->map->memory_bytes();
    info.own_memory_bytes =
        info.memory_bytes -
        in_memory->family->SharedBytesOf(stored.map_id, stored.source_map_id, *in_memory->map);
  }
  return info;
}

absl::StatusOr<MapPage> Catalog::List(int32_t page_size, absl::string_view page_token,
                                      absl::string_view prefix) {
  RETURN_IF_ERROR(CheckNotNegative("page_size", page_size));
  ASSIGN_OR_RETURN(const std::string after, MapIdInPageToken(page_token));
  // What starts an ID is an ID itself.
  if (!prefix.empty() && !ValidateMapId("prefix", prefix).ok()) return MapPage();
  const size_t limit =
      page_size == 0 ? kDefaultPageSize : std::min<size_t>(page_size, kMaxPageSize);
  ASSIGN_OR_RETURN(std::vector<MapHead> heads,
                   store_->List({.prefix = prefix, .after = after, .limit = limit + 1}, Now()));
  MapPage page;
  if (heads.size() > limit) {
    heads.pop_back();
    page.next_page_token = PageTokenAfter(heads.back().map_id);
  }
  for (const MapHead& head : heads) {
    const std::shared_ptr<const Snapshot> cached = cache_.Peek(head.map_id);
    page.maps.push_back(cached && cached->head.sequence == head.sequence ? Describe(*cached)
                                                                         : Describe(head));
  }
  return page;
}

void Catalog::NoteSearch(const Snapshot& snapshot, const Movement& movement) {
  indexer_.NoteSearch(snapshot, movement);
}

absl::StatusOr<std::shared_ptr<const FlowField>> Catalog::FlowFieldOf(
    const Snapshot& snapshot, const FlowFieldRequest& request, Scratch& scratch,
    Interrupt interrupt) {
  if (auto cached = flow_fields_.Find(snapshot.head.revision, request)) return cached;
  ASSIGN_OR_RETURN(FlowField computed, GetFlowField({*snapshot.map, scratch, interrupt}, request));
  auto field = std::make_shared<const FlowField>(std::move(computed));
  flow_fields_.Add(snapshot.head.revision, request, field);
  // Where maps cannot be evicted, fields give way instead.
  const bool may_evict = store_traits().durable && store_reachable_;
  if (!may_evict && !cache_.Fits(0)) flow_fields_.Clear();
  if (may_evict) cache_.Trim();
  return field;
}

void Catalog::Shed(absl::FunctionRef<bool()> enough) {
  if (!enough()) flow_fields_.Clear();
  // In an outage no map could be loaded again.
  cache_.Shed(enough, /*keep_maps=*/!store_reachable_);
}

CatalogStats Catalog::stats() const {
  const MutexLock lock(usage_mutex_);
  return {.cached_maps = cache_.size(),
          .cache_bytes = cache_.meter()->bytes(),
          .cache_budget_bytes = cache_.budget(),
          .stored_maps = usage_.maps,
          .stored_bytes = usage_.bytes,
          .store_reachable = store_reachable_,
          .store_full = store_full_,
          .pending_index_builds = indexer_.pending(),
          .hits = hits_,
          .misses = misses_,
          .loads = loads_,
          .evictions = cache_.evictions(),
          .index_builds = indexer_.builds(),
          .index_builds_skipped = indexer_.skipped(),
          .index_build_seconds = indexer_.build_seconds(),
          .flow_field_hits = flow_fields_.hits(),
          .flow_field_misses = flow_fields_.misses(),
          .store_rewinds = store_rewinds_};
}

std::shared_ptr<const Snapshot> Catalog::FindLive(absl::string_view map_id, uint64_t min_version) {
  std::shared_ptr<const Snapshot> snapshot = cache_.Find(map_id);
  if (snapshot == nullptr || snapshot->version() < min_version) return nullptr;
  // Another replica may have renewed the map, so only the store can say that it has gone.
  if (snapshot->head.expire_time && snapshot->head.ExpiredAt(Now())) return nullptr;
  return snapshot;
}

Catalog::SnapshotOr Catalog::LoadOnce(absl::string_view map_id, uint64_t min_version) {
  const auto lock = map_locks_.Lock(map_id);
  if (auto loaded_meanwhile = FindLive(map_id, min_version)) return loaded_meanwhile;
  return Refresh(map_id);
}

Catalog::SnapshotOr Catalog::Refresh(absl::string_view map_id) {
  for (int attempt = 0; attempt < kMaxLoadAttempts; ++attempt) {
    const absl::StatusOr<MapHead> head = store_->ReadHead(map_id, Now());
    if (absl::IsNotFound(head.status())) cache_.Erase(map_id);
    RETURN_IF_ERROR(head.status());
    SnapshotOr snapshot = Follow(*head);
    if (!absl::IsNotFound(snapshot.status())) return snapshot;
  }
  return absl::UnavailableError(
      absl::StrFormat("map \"%s\" is being replaced faster than it can be read", map_id));
}

Catalog::SnapshotOr Catalog::Follow(const MapHead& head) {
  std::shared_ptr<const Snapshot> previous = cache_.Peek(head.map_id);
  if (previous != nullptr && previous->head.sequence == head.sequence) return previous;
  ASSIGN_OR_RETURN(Content content, loader_.Load(head, previous.get()));
  if (previous == nullptr) ++loads_;
  previous.reset();
  return Publish(std::move(content), head);
}

std::shared_ptr<const Snapshot> Catalog::Publish(Content content, MapHead head) {
  indexer_.MendQuickly(content, head);
  auto snapshot = std::make_shared<const Snapshot>(std::move(content), std::move(head));
  cache_.Put(snapshot);
  cache_.Trim();
  indexer_.NotePublished(*snapshot);
  return snapshot;
}

}  // namespace pathfinder
