// A mutex for every key, which takes memory only while it is held or awaited.

#ifndef PATHFINDER_SERVER_CATALOG_KEYED_MUTEX_H_
#define PATHFINDER_SERVER_CATALOG_KEYED_MUTEX_H_

#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "server/base/mutex.h"

namespace pathfinder {

template <typename Key>
class KeyedMutex {
  struct Slot {
    std::mutex mutex;  // Guards nothing of ours, so the analysis is not told of it.
    int users = 0;     // Guarded by the owner's mutex.
  };

 public:
  class [[nodiscard]] Guard {
   public:
    Guard(KeyedMutex& owner, Key key) : owner_(owner) {
      {
        const MutexLock lock(owner_.mutex_);
        slot_ = owner_.slots_.try_emplace(std::move(key)).first;
        ++slot_->second.users;
      }
      slot_->second.mutex.lock();
    }
    Guard(const Guard&) = delete;
    Guard& operator=(const Guard&) = delete;
    ~Guard() {
      slot_->second.mutex.unlock();
      const MutexLock lock(owner_.mutex_);
      if (--slot_->second.users == 0) owner_.slots_.erase(slot_);
    }

   private:
    KeyedMutex& owner_;
    typename std::map<Key, Slot>::iterator slot_;
  };

  Guard Lock(const auto& key) { return Guard(*this, Key(key)); }

  std::vector<Key> KeysInUse() const {
    const MutexLock lock(mutex_);
    std::vector<Key> keys;
    keys.reserve(slots_.size());
    for (const auto& [key, slot] : slots_) keys.push_back(key);
    return keys;
  }

 private:
  mutable Mutex mutex_;
  std::map<Key, Slot> slots_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_CATALOG_KEYED_MUTEX_H_
