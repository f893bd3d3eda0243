// Finds requests that have stopped arriving and replies that have stopped leaving.
//
// gRPC reports only whole messages, so a message's progress is read from its connection: the bytes
// that the socket has moved, less those that other messages, since completed, account for. Their
// overhead is a guess, so on a busy connection a slow message looks stalled, and is given longer.

#ifndef PATHFINDER_SERVER_RPC_TRANSPORT_STALL_WATCH_H_
#define PATHFINDER_SERVER_RPC_TRANSPORT_STALL_WATCH_H_

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <thread>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/string_view.h"
#include "server/base/mutex.h"
#include "server/rpc/transport/sockets.h"

namespace pathfinder::rpc {

// Thread-safe.
class StallWatch {
 public:
  // One message after another, in one direction. Its fields are the watch's, under its lock.
  class Transfer {
   public:
    explicit Transfer(int64_t SocketTraffic::* direction) : direction_(direction) {}

   private:
    friend class StallWatch;

    int64_t SocketTraffic::* const direction_;
    absl::string_view peer_;
    std::function<void()> on_stall_;
    std::optional<int64_t> mark_;  // What progress is measured from.
    bool swept_ = false;
    int64_t overhead_ = 0;  // Its connection's, at the last sweep.
    int idleness_ = 0;
  };

  // A message stalls if it moves less than 1 KiB a second for `timeout`. 0: never.
  explicit StallWatch(std::chrono::milliseconds timeout);
  ~StallWatch();

  // `transfer` and `peer` live until End. `on_stall` runs on the watch's thread and must bring End
  // about. If that takes as long again, the connection itself is stuck, and is broken.
  void Begin(Transfer& transfer, absl::string_view peer, std::function<void()> on_stall);

  // `bytes` is the message's size. False if it has stalled.
  bool End(Transfer& transfer, size_t bytes);

  std::chrono::milliseconds timeout() const { return timeout_; }
  size_t stalls() const { return stalls_; }

 private:
  // What completed messages account for on one connection.
  struct Explained {
    SocketTraffic messages;
    int64_t overhead = 0;  // Each way.
  };

  bool AwaitSweep();
  void Sweep();
  void NoteProgress(Transfer& transfer, int64_t on_socket, const Explained& explained) const;

  const std::chrono::milliseconds timeout_;
  std::atomic<size_t> stalls_ = 0;

  Mutex mutex_;
  CondVar stop_requested_;
  bool stopping_ ABSL_GUARDED_BY(mutex_) = false;
  absl::flat_hash_set<Transfer*> transfers_ ABSL_GUARDED_BY(mutex_);
  // For each connection where a message is taking long.
  absl::flat_hash_map<std::string, Explained> explained_ ABSL_GUARDED_BY(mutex_);
  std::jthread thread_;
};

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_TRANSPORT_STALL_WATCH_H_
