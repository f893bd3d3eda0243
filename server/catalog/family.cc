#include "server/catalog/family.h"

#include <algorithm>

namespace pathfinder {

IndexedMap ForkPoint::map() const {
  const std::lock_guard lock(mutex_);
  return map_;
}

void ForkPoint::AddIndex(const Movement& movement, const BuiltIndex& index) {
  const std::lock_guard lock(mutex_);
  map_ = map_.WithIndex(index);
  added_.emplace_front(map_.StatusOf(movement).key, index);
  if (added_.size() <= 1 + IndexedMap::kMaxOtherMovements) return;
  // As in the map, the oldest goes unless it is for the map's own movement.
  const bool oldest_is_own = added_.back().first == map_.StatusOf({}).key;
  added_.erase(added_.end() - (oldest_is_own ? 2 : 1));
}

void ForkPoint::DropIndexes() {
  const std::lock_guard lock(mutex_);
  map_ = map_.WithoutIndexes();
  added_.clear();
}

std::optional<IndexedMap> ForkPoint::Lend(const IndexedMap& fork, const Movement& movement) const {
  std::unique_lock lock(mutex_);
  const uint64_t key = map_.StatusOf(movement).key;
  const auto found = std::ranges::find(added_, key, &decltype(added_)::value_type::first);
  if (found == added_.end()) return std::nullopt;
  const BuiltIndex index = found->second;
  lock.unlock();

  IndexedMap lent = fork.WithIndex(index);
  if (lent.StatusOf(movement).state <= fork.StatusOf(movement).state) return std::nullopt;
  return lent;
}

}  // namespace pathfinder
