// A mutex for every key, which takes memory only while it is held or awaited.

#ifndef PATHFINDER_SERVER_CATALOG_KEYED_MUTEX_H_
#define PATHFINDER_SERVER_CATALOG_KEYED_MUTEX_H_

#include <map>
#include <mutex>
#include <utility>
#include <vector>

namespace pathfinder {

template <typename Key>
class KeyedMutex {
  struct Slot {
    std::mutex mutex;
    int users = 0;
  };

 public:
  class [[nodiscard]] Guard {
   public:
    Guard(KeyedMutex& owner, Key key) : owner_(owner) {
      {
        const std::lock_guard lock(owner_.mutex_);
        slot_ = owner_.slots_.try_emplace(std::move(key)).first;
        ++slot_->second.users;
      }
      slot_->second.mutex.lock();
    }
    Guard(const Guard&) = delete;
    Guard& operator=(const Guard&) = delete;
    ~Guard() {
      slot_->second.mutex.unlock();
      const std::lock_guard lock(owner_.mutex_);
      if (--slot_->second.users == 0) owner_.slots_.erase(slot_);
    }

   private:
    KeyedMutex& owner_;
    typename std::map<Key, Slot>::iterator slot_;
  };

  Guard Lock(const auto& key) { return Guard(*this, Key(key)); }

  std::vector<Key> KeysInUse() const {
    const std::lock_guard lock(mutex_);
    std::vector<Key> keys;
    keys.reserve(slots_.size());
    for (const auto& [key, slot] : slots_) keys.push_back(key);
    return keys;
  }

 private:
  mutable std::mutex mutex_;
  std::map<Key, Slot> slots_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_CATALOG_KEYED_MUTEX_H_
