#include "client/web/http/watchdog.h"

#include <poll.h>
#include <sys/socket.h>

namespace pathfinder::web {

Watchdog::Watchdog()
    : thread_([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
          std::this_thread::sleep_for(std::chrono::milliseconds(50));
          Inspect();
        }
      }) {}

void Watchdog::CloseAt(int socket, Clock::time_point deadline) {
  const internal::MutexLock lock(mutex_);
  orders_[socket] = {deadline};
}

std::stop_token Watchdog::TellOfHangUp(int socket) {
  const std::stop_source source;
  const internal::MutexLock lock(mutex_);
  orders_[socket] = {Clock::time_point::max(), source};
  return source.get_token();
}

void Watchdog::Forget(int socket) {
  const internal::MutexLock lock(mutex_);
  orders_.erase(socket);
}

void Watchdog::Inspect() {
  const Clock::time_point now = Clock::now();
  const internal::MutexLock lock(mutex_);
  for (auto& [socket, order] : orders_) {
    if (order.deadline < now) shutdown(socket, SHUT_RDWR);
    pollfd state = {.fd = socket, .events = POLLRDHUP, .revents = 0};
    if (order.on_hang_up.stop_possible() && poll(&state, 1, 0) > 0) order.on_hang_up.request_stop();
  }
}

}  // namespace pathfinder::web
