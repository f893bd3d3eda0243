#ifndef PATHFINDER_CLIENT_WEB_HTTP_WATCHDOG_H_
#define PATHFINDER_CLIENT_WEB_HTTP_WATCHDOG_H_

#include <chrono>
#include <stop_token>
#include <thread>
#include <unordered_map>

#include "absl/base/thread_annotations.h"
#include "client/sdk/mutex.h"

namespace pathfinder::web {

using Clock = std::chrono::steady_clock;

// Looks after sockets whose own threads are blocked: it shuts down those that are late, and notices
// callers that hang up. Thread-safe.
class Watchdog {
 public:
  Watchdog();

  // Each replaces the last order for that socket.
  void CloseAt(int socket, Clock::time_point deadline);
  std::stop_token TellOfHangUp(int socket);
  void Forget(int socket);  // Before the socket is closed.

 private:
  struct Order {
    Clock::time_point deadline;
    std::stop_source on_hang_up{std::nostopstate};
  };

  void Inspect();

  internal::Mutex mutex_;
  std::unordered_map<int, Order> orders_ ABSL_GUARDED_BY(mutex_);
  std::jthread thread_;  // Last, as it uses the rest.
};

}  // namespace pathfinder::web

#endif  // PATHFINDER_CLIENT_WEB_HTTP_WATCHDOG_H_
