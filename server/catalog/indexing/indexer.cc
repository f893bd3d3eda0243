#include "server/catalog/indexing/indexer.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "server/base/memory_account.h"

namespace pathfinder {
namespace {

// While searches are running, a build takes a third of one core. It sleeps rather than lower its
// priority, which a container's CPU quota would ignore and a busy server would starve.
constexpr std::chrono::milliseconds kBuildSlice{2};
constexpr std::chrono::milliseconds kBuildPause{4};

size_t RoomToBuild(const Map& map, const Movement& movement) {
  const IndexStatus status = map.StatusOf(movement);
  return status.bytes + status.working_bytes;
}

}  // namespace

Indexer::Indexer(const IndexPolicy& policy, MapCache& cache, const Loader& loader,
                 KeyedMutex<std::string>& map_locks)
    : policy_(policy),
      cache_(cache),
      loader_(loader),
      map_locks_(map_locks),
      thread_([this](const std::stop_token& stop) {
        while (const std::optional<IndexJob> job = queue_.Pop(stop)) {
          // An index is only a cache, so the map goes on without it.
          try {
            Run(*job, stop);
          } catch (const std::bad_alloc&) {
            GiveUp(*job);
          }
        }
      }) {}

void Indexer::NotePublished(const Snapshot& snapshot) {
  if (!snapshot.indexed) queue_.Push({.map_id = snapshot.head.map_id, .family = snapshot.family});
}

void Indexer::NoteSearch(const Snapshot& snapshot, const Movement& movement) {
  // Read first, so that searches write to this shared line only when a build has cleared it.
  if (!searched_.load(std::memory_order_relaxed)) searched_.store(true, std::memory_order_relaxed);

  uint64_t key = 0;
  if (movement.empty()) {
    // A job is on its way unless one has looked already, and built nothing.
    if (snapshot.index_state != IndexState::kMissing || !snapshot.indexed) return;
  } else {
    const IndexStatus status = snapshot.map->StatusOf(movement);
    const IndexState enough = snapshot.fork_point ? IndexState::kBorrowed : IndexState::kComplete;
    if (status.state >= enough) return;
    key = status.key | 1;
  }
  const uint32_t count = demand_.Count(snapshot.head.map_id, key);
  // Each time the count doubles, since there may be room now where there was none.
  if (count % policy_.popular_searches != 0 ||
      !std::has_single_bit(count / policy_.popular_searches))
    return;
  queue_.Push({.map_id = snapshot.head.map_id,
               .movement = movement,
               .key = key,
               .family = snapshot.family,
               .in_heavy_use = count >= policy_.heavy_searches});
}

void Indexer::Run(const IndexJob& job, const std::stop_token& stop) {
  const std::optional<BuildTarget> target = Prepare(job);
  if (!target) return;
  const absl::StatusOr<BuiltIndex> index = Build(*target, job.movement, stop);
  if (absl::IsResourceExhausted(index.status())) return GiveUp(job);
  if (index.ok()) Install(*target, job, *index);
  demand_.Forget(job.map_id, job.key);
}

void Indexer::GiveUp(const IndexJob& job) {
  ++skipped_;
  const MapCache::Handle snapshot = cache_.Peek(job.map_id);
  if (job.key == 0 && snapshot != nullptr && snapshot->family == job.family.lock())
    snapshot->indexed = true;
}

// Does what takes no build, and returns what to build now, if anything.
std::optional<Indexer::BuildTarget> Indexer::Prepare(const IndexJob& job) {
  MapCache::Handle snapshot = cache_.Peek(job.map_id);
  if (snapshot == nullptr) return std::nullopt;
  // A map that has been replaced has a job of its own, and may not allow this movement.
  if (snapshot->family != job.family.lock()) return std::nullopt;
  if (snapshot->fork_point != nullptr) snapshot = Borrow(snapshot, job.movement);

  if (std::optional<BuildTarget> target = ChooseTarget(*snapshot, job)) {
    if (const auto start = EarliestStart(*target, *snapshot->family); start > Clock::now()) {
      queue_.Push(job, start);
      return std::nullopt;
    }
    if (cache_.MakeRoomByEvictingIdleMaps(RoomToBuild(*target->map, job.movement))) return target;
    if (job.key == 0 && ShedOutdatedIndex(snapshot)) return std::nullopt;
    ++skipped_;
  }
  if (job.key == 0) snapshot->indexed = true;
  return std::nullopt;
}

std::optional<Indexer::BuildTarget> Indexer::ChooseTarget(const Snapshot& snapshot,
                                                          const IndexJob& job) const {
  const IndexState state = snapshot.map->StatusOf(job.movement).state;
  if (state == IndexState::kComplete) return std::nullopt;
  BuildTarget own = {.map = snapshot.map,
                     .revision = snapshot.head.revision,
                     .family = snapshot.family,
                     .has_landmarks = state == IndexState::kBorrowed,
                     .edited_at = snapshot.edited_at};
  if (snapshot.head.forked_at == 0) return own;
  // A fork loaded from a snapshot of its own has nothing to share, and may be one of thousands.
  if (snapshot.fork_point == nullptr) {
    if (job.in_heavy_use || snapshot.built_own_index) return own;
    return std::nullopt;
  }
  if (state == IndexState::kBorrowed) return std::nullopt;

  const ForkPoint& point = *snapshot.fork_point;
  if (MapHandle shared = point.map();
      snapshot.head.revision == point.revision() ||
      shared->StatusOf(job.movement).state == IndexState::kMissing) {
    return BuildTarget{.map = std::move(shared),
                       .revision = point.revision(),
                       .family = snapshot.family,
                       .is_fork_point = true};
  }
  if (!job.in_heavy_use) return std::nullopt;
  const auto indexed_forks = cache_.Select([&](const Snapshot& other) {
    return other.family == snapshot.family && other.fork_point != nullptr && other.built_own_index;
  });
  if (snapshot.built_own_index || indexed_forks.size() < policy_.max_indexed_forks) return own;
  return std::nullopt;
}

Indexer::Clock::time_point Indexer::EarliestStart(const BuildTarget& target,
                                                  const Family& family) const {
  const bool is_eager = family.index_builds < policy_.eager_builds;
  // With borrowed landmarks a search is fast already, and the next edit would undo the gain.
  if (is_eager && !target.has_landmarks) return {};
  const Clock::time_point quiet_at = target.edited_at + policy_.quiet_time;
  return is_eager ? quiet_at : std::max(quiet_at, family.rested_at);
}

// For a map whose index fits once but not twice. Publishing it again brings a new job.
bool Indexer::ShedOutdatedIndex(const MapCache::Handle& snapshot) {
  if (snapshot->index_state != IndexState::kMissing || snapshot->fork_point != nullptr)
    return false;
  MapHandle bare = snapshot->map->WithoutIndexes();
  if (bare->memory_bytes() >= snapshot->map->memory_bytes()) return false;
  const size_t freeing = snapshot->map->memory_bytes() - bare->memory_bytes();
  if (!cache_.Fits(RoomToBuild(*bare, {}), freeing)) return false;
  Republish(snapshot, snapshot->With(std::move(bare)));
  return true;
}

absl::StatusOr<BuiltIndex> Indexer::Build(const BuildTarget& target, const Movement& movement,
                                          const std::stop_token& stop) {
  Clock::duration worked{};
  Clock::time_point slice_start = Clock::now();
  const auto yield = [&] {
    if (stop.stop_requested() || target.family.expired()) return absl::CancelledError();
    const Clock::duration slice = Clock::now() - slice_start;
    if (slice < kBuildSlice) return absl::OkStatus();
    worked += slice;
    if (searched_.exchange(false, std::memory_order_relaxed))
      std::this_thread::sleep_for(kBuildPause);
    slice_start = Clock::now();
    return absl::OkStatus();
  };
  // Held from the start, so that maps which are loaded meanwhile do not take the room.
  const MemoryCharge room(cache_.meter(), RoomToBuild(*target.map, movement));
  absl::StatusOr<BuiltIndex> index =
      WithinMemory([&] { return target.map->BuildIndex(movement, yield); });
  worked += Clock::now() - slice_start;

  build_seconds_ += std::chrono::duration<double>(worked).count();
  if (index.ok()) ++builds_;
  if (const std::shared_ptr<Family> family = target.family.lock()) {
    ++family->index_builds;
    family->rested_at = Clock::now() + worked * policy_.rest_factor;
  }
  return index;
}

void Indexer::Install(const BuildTarget& target, const IndexJob& job, const BuiltIndex& index) {
  const std::shared_ptr<Family> family = target.family.lock();
  // The builder first: a fork point that is made from it has the index, or else is found below.
  if (!target.is_fork_point) Offer(job.map_id, family, job.movement, index, /*is_builder=*/true);
  const std::shared_ptr<ForkPoint> point = loader_.FindForkPoint(target.revision);
  if (point == nullptr || point->family() != family) return;
  point->AddIndex(job.movement, index);
  const auto is_relative = [&](const Snapshot& map) {
    return map.fork_point == point || map.head.revision == target.revision;
  };
  for (const MapCache::Handle& relative : cache_.Select(is_relative)) {
    Offer(relative->head.map_id, family, job.movement, index, /*is_builder=*/false);
  }
}

void Indexer::Offer(const std::string& map_id, const std::shared_ptr<Family>& family,
                    const Movement& movement, const BuiltIndex& index, bool is_builder) {
  // An edit in progress would publish over the index, so this waits for it.
  const auto lock = map_locks_.Lock(map_id);
  const MapCache::Handle current = cache_.Peek(map_id);
  if (current == nullptr || current->family != family) return;
  Content content = current->With(current->map->WithIndex(index));
  const IndexState before = current->map->StatusOf(movement).state;
  const IndexState after = content.map->StatusOf(movement).state;
  if (is_builder ? after < before : after <= before) return;
  content.built_own_index |= is_builder;
  Republish(current, std::move(content));
}

// Gives a fork what has been built at its fork point since it was made.
MapCache::Handle Indexer::Borrow(const MapCache::Handle& fork, const Movement& movement) {
  MapHandle lent = fork->fork_point->Lend(*fork->map, movement);
  return lent ? Republish(fork, fork->With(std::move(lent))) : fork;
}

// If a write gets in first or publishes over this, its own snapshot brings a new job.
MapCache::Handle Indexer::Republish(const MapCache::Handle& current, Content content) {
  auto next = std::make_shared<const Snapshot>(std::move(content), current->head);
  if (cache_.Replace(current, next)) NotePublished(*next);
  return next;
}

}  // namespace pathfinder
