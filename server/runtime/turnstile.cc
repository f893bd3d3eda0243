#include "server/runtime/turnstile.h"

namespace pathfinder {

bool Turnstile::Enter(const void* who, std::function<void(Turn)> proceed) {
  {
    const MutexLock lock(mutex_);
    if (free_turns_ == 0) {
      if (line_.size() >= max_waiting_) return false;
      line_.push_back({who, std::move(proceed)});
      return true;
    }
    --free_turns_;
  }
  proceed(Turn(this));
  return true;
}

bool Turnstile::Leave(const void* who) {
  const MutexLock lock(mutex_);
  return std::erase_if(line_, [who](const Waiter& waiter) { return waiter.who == who; }) > 0;
}

void Turnstile::AdmitNext() {
  std::function<void(Turn)> proceed;
  {
    const MutexLock lock(mutex_);
    if (line_.empty()) {
      ++free_turns_;
      return;
    }
    proceed = std::move(line_.front().proceed);
    line_.pop_front();
  }
  proceed(Turn(this));
}

}  // namespace pathfinder
