#include "server/catalog/cache/family.h"

#include <algorithm>
#include <vector>

namespace pathfinder {

void Family::NoteMember(const std::string& map_id, const MapHandle& map) {
  const MutexLock lock(mutex_);
  members_[map_id] = map;
  if (members_.size() < prune_at_) return;
  std::erase_if(members_, [](const auto& member) { return member.second.expired(); });
  prune_at_ = 2 * members_.size() + 1;
}

size_t Family::SharedBytesOf(const std::string& map_id, const std::string& source_map_id,
                             const Map& map) {
  constexpr size_t kMaxRelatives = 4;
  std::vector<MapHandle> relatives;
  {
    const MutexLock lock(mutex_);
    if (const auto source = members_.find(source_map_id);
        source != members_.end() && source_map_id != map_id) {
      if (MapHandle relative = source->second.lock()) relatives.push_back(std::move(relative));
    }
    for (auto member = members_.begin();
         member != members_.end() && relatives.size() < kMaxRelatives;) {
      MapHandle relative = member->second.lock();
      if (relative == nullptr) {
        member = members_.erase(member);
      } else if ((member++)->first != map_id) {
        relatives.push_back(std::move(relative));
      }
    }
  }
  size_t most = 0;
  for (const MapHandle& relative : relatives) most = std::max(most, map.BytesSharedWith(*relative));
  return most;
}

MapHandle ForkPoint::map() const {
  const MutexLock lock(mutex_);
  return map_;
}

void ForkPoint::AddIndex(const Movement& movement, const BuiltIndex& index) {
  const MutexLock lock(mutex_);
  map_ = map_->WithIndex(index);
  const uint64_t key = map_->StatusOf(movement).key;
  std::erase_if(added_, [&](const auto& entry) { return entry.first == key; });
  added_.emplace_front(key, index);
  if (added_.size() <= 1 + map_->prepared_movements().size() + Map::kMaxOtherMovements) return;
  // As in the map, the oldest goes that is not for a standing movement.
  const Map& map = *map_;
  const auto is_dispensable = [&](const auto& entry) {
    const auto has_its_key = [&](const Movement& standing) {
      return map.StatusOf(standing).key == entry.first;
    };
    return !has_its_key({}) && std::ranges::none_of(map.prepared_movements(), has_its_key);
  };
  added_.erase(std::find_if(added_.rbegin(), added_.rend(), is_dispensable).base() - 1);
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
