#include "server/catalog/cache/family.h"

#include <algorithm>

namespace pathfinder {

MapHandle ForkPoint::map() const {
  const MutexLock lock(mutex_);
  return map_;
}

void ForkPoint::AddIndex(const Movement& movement, const BuiltIndex& index) {
  const MutexLock lock(mutex_);
  map_ = map_->WithIndex(index);
  added_.emplace_front(map_->StatusOf(movement).key, index);
  if (added_.size() <= 1 + Map::kMaxOtherMovements) return;
  // As in the map, the oldest goes unless it is for the map's own movement.
  const bool oldest_is_own = added_.back().first == map_->StatusOf({}).key;
  added_.erase(added_.end() - (oldest_is_own ? 2 : 1));
}

void ForkPoint::DropIndexes() {
  const MutexLock lock(mutex_);
  map_ = map_->WithoutIndexes();
  added_.clear();
}

MapHandle ForkPoint::Lend(const Map& fork, const Movement& movement) const {
  BuiltIndex index;
  {
    const MutexLock lock(mutex_);
    const uint64_t key = map_->StatusOf(movement).key;
    const auto found = std::ranges::find(added_, key, &decltype(added_)::value_type::first);
    if (found == added_.end()) return nullptr;
    index = found->second;
  }
  MapHandle lent = fork.WithIndex(index);
  return lent->StatusOf(movement).state > fork.StatusOf(movement).state ? lent : nullptr;
}

}  // namespace pathfinder
