#include "server/catalog/indexing/indexer.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include "server/base/memory_account.h"
#include "server/base/status_macros.h"

namespace pathfinder {
namespace {

// While searches are running, a build takes a third of one core. It sleeps rather than lower its
// priority, which a container's CPU quota would ignore and a busy server would starve. Much
// shorter slices go in refilling the processor's caches.
constexpr std::chrono::milliseconds kBuildSlice{16};
constexpr std::chrono::milliseconds kBuildPause{32};

// Searches lose more while an index is damaged than a short mend takes from them.
constexpr std::chrono::milliseconds kMendWithoutPause{250};

// An index that has been given up is freed only when the calls that hold it end.
constexpr std::chrono::seconds kWaitForShedIndex{2};
constexpr std::chrono::milliseconds kLookForRoomAgain{20};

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
        while (const std::optional<IndexJob> job = queue_.Pop(stop)) Run(*job, stop);
      }) {}

void Indexer::MendQuickly(Content& content, const MapHead& head) const {
  if (head.forked_at != 0 && content.mended_bytes == 0 && !content.built_own_index) return;
  const MapCache::Handle before = cache_.Peek(head.map_id);
  // What the background thread has yet to finish is too much for a write.
  if (before == nullptr || before->is_damaged) return;
  int polls = 0;
  const auto limit = [&] {
    return ++polls > policy_.polls_to_mend_in_a_write ? absl::CancelledError() : absl::OkStatus();
  };
  WithinMemory([&]() -> absl::Status {
    for (const Movement& movement : StandingMovements(*content.map)) {
      if (content.map->StatusOf(movement).state != IndexState::kDamaged) continue;
      ASSIGN_OR_RETURN(const BuiltIndex index, content.map->BuildIndex(movement, limit));
      content.map = content.map->WithIndex(index);
    }
    return absl::OkStatus();
  }).IgnoreError();
}

void Indexer::NotePublished(const Snapshot& snapshot) {
  if (snapshot.indexed) return;
  queue_.Push({.map_id = snapshot.head.map_id,
               .family = snapshot.family,
               .is_urgent = snapshot.is_damaged});
}

void Indexer::NoteSearch(const Snapshot& snapshot, const Movement& movement) {
  // Read first, so that searches write to this shared line only when a build has cleared it.
  if (!searched_.load(std::memory_order_relaxed)) searched_.store(true, std::memory_order_relaxed);

  uint64_t key = 0;
  if (movement.empty()) {
    // A job is on its way unless one has looked already, and built nothing.
    if (snapshot.index_state > IndexState::kDamaged || !snapshot.indexed) return;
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
               .is_popular = true,
               .in_heavy_use = count >= policy_.heavy_searches});
}

void Indexer::Run(const IndexJob& job, const std::stop_token& stop) {
  std::weak_ptr<const Snapshot> first_seen;  // A build must not keep a deleted map alive.
  bool is_settled = true;
  // An index is only a cache, so the map goes on without it.
  try {
    std::vector<Movement> movements = {job.movement};
    if (const MapCache::Handle snapshot = cache_.Peek(job.map_id);
        snapshot && job.key == 0 && snapshot->family == job.family.lock()) {
      first_seen = snapshot;
      movements = StandingMovements(*snapshot->map);
    }
    for (const Movement& movement : movements) is_settled &= Attend(job, movement, stop);
  } catch (const std::bad_alloc&) {
    ++skipped_;
    is_settled = true;
  }
  // Any later snapshot has a job of its own.
  if (const MapCache::Handle snapshot = first_seen.lock(); snapshot && is_settled)
    snapshot->indexed = true;
}

// Returns true if there is nothing to be done for `movement`. Otherwise another job follows.
bool Indexer::Attend(const IndexJob& job, const Movement& movement, const std::stop_token& stop) {
  MapCache::Handle snapshot = cache_.Peek(job.map_id);
  // A map that has been replaced has a job of its own, and may not allow this movement.
  if (snapshot == nullptr || snapshot->family != job.family.lock()) return true;
  if (snapshot->fork_point != nullptr) snapshot = Borrow(snapshot, movement);
  const std::optional<BuildTarget> target = ChooseTarget(*snapshot, job, movement);
  if (!target) return true;

  const auto postpone_until = [&](Clock::time_point start) {
    IndexJob later = job;
    later.is_urgent = false;
    queue_.Push(std::move(later), start);
    return false;
  };
  if (const auto start = EarliestStart(*target, *snapshot->family); start > Clock::now())
    return postpone_until(start);
  if (!cache_.MakeRoomByEvictingIdleMaps(RoomToBuild(*target->map, movement))) {
    if (movement.empty() && ShedOutdatedIndex(snapshot)) return false;
    if (Clock::now() < snapshot->family->shed_at + kWaitForShedIndex)
      return postpone_until(Clock::now() + kLookForRoomAgain);
    ++skipped_;
    return true;
  }
  snapshot.reset();

  const absl::StatusOr<BuiltIndex> index = Build(*target, movement, stop);
  if (!index.ok()) {
    skipped_ += absl::IsResourceExhausted(index.status());
    return true;
  }
  Install(*target, job.map_id, movement, *index);
  demand_.Forget(job.map_id, job.key);
  // What was built for all the forks may leave this one with work of its own.
  if (target->is_fork_point) queue_.Push(job);
  return false;
}

std::optional<Indexer::BuildTarget> Indexer::ChooseTarget(const Snapshot& snapshot,
                                                          const IndexJob& job,
                                                          const Movement& movement) const {
  const IndexState state = snapshot.map->StatusOf(movement).state;
  if (state == IndexState::kComplete) return std::nullopt;
  BuildTarget own = {.map = snapshot.map,
                     .revision = snapshot.head.revision,
                     .family = snapshot.family,
                     .state = state,
                     .edited_at = snapshot.edited_at};
  if (snapshot.head.forked_at == 0) return own;

  // A fork loaded from a snapshot of its own has nothing to share, and may be one of thousands.
  if (snapshot.fork_point == nullptr) {
    if (job.in_heavy_use || snapshot.built_own_index || state == IndexState::kDamaged) return own;
    return std::nullopt;
  }
  if (state == IndexState::kBorrowed) return std::nullopt;

  const ForkPoint& point = *snapshot.fork_point;
  MapHandle shared = point.map();
  const IndexState shared_state = shared->StatusOf(movement).state;
  if (shared_state <= IndexState::kDamaged && shared_state <= state) {
    return BuildTarget{.map = std::move(shared),
                       .revision = point.revision(),
                       .family = snapshot.family,
                       .is_fork_point = true,
                       .state = shared_state};
  }

  return HasEarned(snapshot, job, state) ? std::optional(own) : std::nullopt;
}

// A family may have thousands of forks, and even a mend can copy most of the index.
bool Indexer::HasEarned(const Snapshot& fork, const IndexJob& job, IndexState state) const {
  const auto forks_that = [&](auto test) {
    return cache_.Select([&](const Snapshot& other) {
      return other.family == fork.family && other.fork_point != nullptr && test(other);
    });
  };
  if (state == IndexState::kMissing) {
    return job.in_heavy_use &&
           (fork.built_own_index ||
            forks_that(std::mem_fn(&Content::built_own_index)).size() < policy_.max_indexed_forks);
  }
  if (job.is_popular || fork.mended_bytes > 0 || fork.built_own_index) return true;
  const auto mended = forks_that([](const Snapshot& other) { return other.mended_bytes > 0; });
  size_t bytes = 0;
  for (const MapCache::Handle& other : mended) bytes += other->mended_bytes;
  return mended.size() < policy_.eagerly_mended_forks || bytes < fork.map->memory_bytes() / 2;
}

Indexer::Clock::time_point Indexer::EarliestStart(const BuildTarget& target,
                                                  const Family& family) const {
  if (target.state == IndexState::kDamaged) return {};
  const bool is_eager = family.index_builds <
                        policy_.eager_builds * (1 + std::ssize(target.map->prepared_movements()));
  Clock::time_point quiet_at = target.edited_at + policy_.quiet_time;
  // With borrowed landmarks a search is fast already, and the next edit would undo the gain.
  if (target.state == IndexState::kMissing) {
    if (is_eager) return {};
    quiet_at = std::min(quiet_at, family.rested_at + policy_.patience);
  }
  return is_eager ? quiet_at : std::max(quiet_at, family.rested_at);
}

// For a map whose index fits once but not twice. Publishing it again brings a new job.
bool Indexer::ShedOutdatedIndex(const MapCache::Handle& snapshot) {
  if (snapshot->index_state > IndexState::kDamaged || snapshot->fork_point != nullptr) return false;
  MapHandle bare = snapshot->map->WithoutIndexes();
  if (bare->memory_bytes() >= snapshot->map->memory_bytes()) return false;
  const size_t freeing = snapshot->map->memory_bytes() - bare->memory_bytes();
  if (!cache_.Fits(RoomToBuild(*bare, {}), freeing)) return false;
  snapshot->family->shed_at = Clock::now();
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
    const bool is_urgent = target.state == IndexState::kDamaged && worked < kMendWithoutPause;
    if (!is_urgent && searched_.exchange(false, std::memory_order_relaxed))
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
  if (target.state == IndexState::kDamaged) return index;
  if (index.ok()) ++builds_;
  if (const std::shared_ptr<Family> family = target.family.lock()) {
    ++family->index_builds;
    family->rested_at = Clock::now() + worked * policy_.rest_factor;
  }
  return index;
}

void Indexer::Install(const BuildTarget& target, const std::string& map_id,
                      const Movement& movement, const BuiltIndex& index) {
  const std::shared_ptr<Family> family = target.family.lock();
  // The builder first: a fork point that is made from it has the index, or else is found below.
  if (!target.is_fork_point) Offer(map_id, family, movement, index, &target);
  const std::shared_ptr<ForkPoint> point = loader_.FindForkPoint(target.revision);
  if (point == nullptr || point->family() != family) return;
  point->AddIndex(movement, index);
  const auto is_relative = [&](const Snapshot& map) {
    return map.fork_point == point || map.head.revision == target.revision;
  };
  for (const MapCache::Handle& relative : cache_.Select(is_relative)) {
    Offer(relative->head.map_id, family, movement, index, nullptr);
  }
}

// `own_build` is null unless the index was made from this very map.
void Indexer::Offer(const std::string& map_id, const std::shared_ptr<Family>& family,
                    const Movement& movement, const BuiltIndex& index,
                    const BuildTarget* own_build) {
  // An edit in progress would publish over the index, so this waits for it.
  const auto lock = map_locks_.Lock(map_id);
  const MapCache::Handle current = cache_.Peek(map_id);
  if (current == nullptr || current->family != family) return;
  Content content = current->With(current->map->WithIndex(index));
  const IndexState before = current->map->StatusOf(movement).state;
  const IndexState after = content.map->StatusOf(movement).state;
  if (own_build == nullptr ? after <= before : after < before && after != IndexState::kDamaged)
    return;
  if (own_build != nullptr && own_build->state == IndexState::kDamaged) {
    content.mended_bytes +=
        1 + content.map->memory_bytes() - content.map->BytesSharedWith(*current->map);
  } else if (own_build != nullptr) {
    content.built_own_index = true;
  }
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
