#include "server/catalog/cache/map_cache.h"

#include <algorithm>
#include <utility>

namespace pathfinder {
namespace {

// A map is idle once a whole such period has passed without a use.
constexpr absl::Duration kIdlePeriod = absl::Seconds(30);

// The snapshot, its strings and its place in the table.
constexpr size_t kEntryBytes = sizeof(Snapshot) + 512;

std::string_view Key(absl::string_view map_id) { return {map_id.data(), map_id.size()}; }

// The family knows the map for as long as the snapshot lives.
void JoinFamily(const MapCache::Handle& snapshot) {
  snapshot->family->NoteMember(snapshot->head.map_id, MapHandle(snapshot, snapshot->map.get()));
}

}  // namespace

size_t MapCache::size() const {
  const ReaderLock lock(mutex_);
  return entries_.size();
}

MapCache::Handle MapCache::Find(absl::string_view map_id) {
  const ReaderLock lock(mutex_);
  const auto found = entries_.find(Key(map_id));
  if (found == entries_.end()) return nullptr;
  Entry& entry = found->second;
  if (entry.last_use != uses_) entry.last_use.store(++uses_, std::memory_order_relaxed);
  return entry.snapshot;
}

MapCache::Handle MapCache::Peek(absl::string_view map_id) const {
  const ReaderLock lock(mutex_);
  const auto found = entries_.find(Key(map_id));
  return found == entries_.end() ? nullptr : found->second.snapshot;
}

std::vector<MapCache::Handle> MapCache::Select(
    absl::FunctionRef<bool(const Snapshot&)> wanted) const {
  const ReaderLock lock(mutex_);
  std::vector<Handle> selected;
  for (const auto& [id, entry] : entries_) {
    if (wanted(*entry.snapshot)) selected.push_back(entry.snapshot);
  }
  return selected;
}

// In these three, the old snapshot is freed after the lock is released.

void MapCache::Put(Handle snapshot) {
  JoinFamily(snapshot);
  const WriterLock lock(mutex_);
  const auto [place, is_new] = entries_.try_emplace(snapshot->head.map_id);
  Entry& entry = place->second;
  entry.snapshot.swap(snapshot);
  if (!is_new) return;
  entry.last_use = ++uses_;
  entry.overhead = MemoryCharge(meter_, kEntryBytes);
}

void MapCache::Erase(absl::string_view map_id) {
  decltype(entries_)::node_type erased;
  const WriterLock lock(mutex_);
  erased = entries_.extract(std::string(map_id));
}

bool MapCache::Replace(const Handle& current, Handle next) {
  const WriterLock lock(mutex_);
  const auto found = entries_.find(current->head.map_id);
  if (found == entries_.end() || found->second.snapshot != current) return false;
  if (next != nullptr) JoinFamily(next);
  found->second.snapshot = std::move(next);
  if (found->second.snapshot == nullptr) entries_.erase(found);
  return true;
}

void MapCache::Trim() {
  if (!may_evict_ || Fits(0)) return;
  const MutexLock lock(eviction_mutex_);
  // Going a little further spares the next few loads the sort.
  EvictUntil([&] { return Fits(budget_ / 64); }, UINT64_MAX);
}

bool MapCache::MakeRoomByEvictingIdleMaps(size_t adding) {
  if (may_evict_ && !Fits(adding) && adding < budget_) {
    const MutexLock lock(eviction_mutex_);
    EvictUntil([&] { return Fits(adding); }, idle_before_);
  }
  return Fits(adding);
}

bool MapCache::MakeRoomByDroppingIndexes(size_t adding, size_t freeing) {
  DropIndexesUntil([&] { return Fits(adding, freeing); });
  return Fits(adding, freeing);
}

void MapCache::Shed(absl::FunctionRef<bool()> enough, bool keep_maps) {
  const auto done = [&] { return Fits(budget_ / 2) || enough(); };
  if (!may_evict_ || keep_maps) return DropIndexesUntil(done);
  const MutexLock lock(eviction_mutex_);
  EvictUntil(done, UINT64_MAX);
}

void MapCache::DropIndexesUntil(absl::FunctionRef<bool()> enough) {
  for (const Use& use : LeastRecentFirst()) {
    if (enough()) break;
    const Handle current = use.snapshot.lock();
    if (current == nullptr) continue;
    if (current->fork_point != nullptr) current->fork_point->DropIndexes();
    Content content = current->With(current->map->WithoutIndexes());
    if (content.map->memory_bytes() == current->map->memory_bytes()) continue;
    content.built_own_index = false;
    content.mended_bytes = 0;
    auto next = std::make_shared<const Snapshot>(std::move(content), current->head);
    next->indexed = true;
    Replace(current, std::move(next));
  }
}

void MapCache::MarkTime(absl::Time now) {
  const MutexLock lock(eviction_mutex_);
  if (now - marked_at_ < kIdlePeriod) return;
  marked_at_ = now;
  idle_before_ = std::exchange(last_mark_, ++uses_);
}

std::vector<MapCache::Use> MapCache::LeastRecentFirst() const {
  std::vector<Use> uses;
  {
    const ReaderLock lock(mutex_);
    uses.reserve(entries_.size());
    for (const auto& [id, entry] : entries_) uses.push_back({entry.last_use, entry.snapshot});
  }
  std::ranges::sort(uses, {}, &Use::when);
  return uses;
}

void MapCache::EvictUntil(absl::FunctionRef<bool()> enough, uint64_t used_before) {
  std::vector<Use> uses = LeastRecentFirst();
  if (!uses.empty()) uses.pop_back();
  for (const Use& use : uses) {
    if (enough() || use.when >= used_before) break;
    // To evict a map that a call is using would free nothing.
    if (use.snapshot.use_count() > 1) continue;
    const Handle victim = use.snapshot.lock();
    if (victim != nullptr && Replace(victim, nullptr)) ++evictions_;
  }
}

}  // namespace pathfinder
