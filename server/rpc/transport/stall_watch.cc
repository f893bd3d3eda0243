#include "server/rpc/transport/stall_watch.h"

#include <pthread.h>

#include <algorithm>
#include <utility>
#include <vector>

namespace pathfinder::rpc {
namespace {

// Time is counted in sweeps, so that a pause of the server is not held against its callers.
constexpr int kSweepsPerTimeout = 8;
constexpr int kPatienceIfBusy = 6;
constexpr int kStalled = kSweepsPerTimeout * kPatienceIfBusy;  // In units of idleness.
constexpr int64_t kLeastBytesPerSecond = 1024;

// A little more than the headers, framing, TLS records and window updates that go with a message,
// either way.
int64_t OverheadOf(size_t message_bytes) { return 128 + static_cast<int64_t>(message_bytes / 64); }

}  // namespace

StallWatch::StallWatch(std::chrono::milliseconds timeout) : timeout_(timeout) {
  if (timeout_.count() == 0) return;
  thread_ = std::jthread([this] {
    pthread_setname_np(pthread_self(), "stall-watch");
    while (AwaitSweep()) Sweep();
  });
}

StallWatch::~StallWatch() {
  const MutexLock lock(mutex_);
  stopping_ = true;
  stop_requested_.NotifyOne();
}

void StallWatch::Begin(Transfer& transfer, absl::string_view peer, std::function<void()> on_stall) {
  const MutexLock lock(mutex_);
  transfer.peer_ = peer;
  transfer.on_stall_ = std::move(on_stall);
  transfer.mark_.reset();
  transfer.swept_ = false;
  transfer.idleness_ = 0;
  transfers_.insert(&transfer);
}

bool StallWatch::End(Transfer& transfer, size_t bytes) {
  const MutexLock lock(mutex_);
  transfers_.erase(&transfer);
  transfer.on_stall_ = nullptr;
  if (const auto found = explained_.find(transfer.peer_); found != explained_.end()) {
    found->second.messages.*transfer.direction_ += static_cast<int64_t>(bytes);
    found->second.overhead += OverheadOf(bytes);
  }
  return transfer.idleness_ < kStalled;
}

bool StallWatch::AwaitSweep() {
  const auto time =
      std::chrono::steady_clock::now() + std::chrono::microseconds(timeout_) / kSweepsPerTimeout;
  const MutexLock lock(mutex_);
  while (!stopping_ && std::chrono::steady_clock::now() < time) {
    stop_requested_.WaitUntil(mutex_, time);
  }
  return !stopping_;
}

void StallWatch::Sweep() {
  {
    const MutexLock lock(mutex_);
    absl::flat_hash_map<std::string, Explained> still_needed;
    for (Transfer* transfer : transfers_) {
      // Nearly every message is gone by the next sweep, and costs no look at the sockets.
      if (!std::exchange(transfer->swept_, true)) continue;
      still_needed[transfer->peer_] = explained_[transfer->peer_];
    }
    explained_ = std::move(still_needed);
    if (explained_.empty()) return;
  }

  auto sockets = TrafficByPeer();
  std::vector<std::function<void()>> stalled;
  absl::flat_hash_set<std::string> stuck_peers;
  {
    const MutexLock lock(mutex_);
    for (Transfer* transfer : transfers_) {
      const auto explained = explained_.find(transfer->peer_);
      if (explained == explained_.end()) continue;
      const int before = transfer->idleness_;
      NoteProgress(*transfer, sockets[transfer->peer_].*transfer->direction_, explained->second);
      const auto passed = [&](int mark) { return before < mark && transfer->idleness_ >= mark; };
      if (passed(kStalled)) stalled.push_back(transfer->on_stall_);
      if (passed(2 * kStalled)) stuck_peers.emplace(transfer->peer_);
    }
  }
  stalls_ += stalled.size();
  for (const auto& on_stall : stalled) on_stall();
  for (const std::string& peer : stuck_peers) HangUpOn(peer);
}

void StallWatch::NoteProgress(Transfer& transfer, int64_t on_socket,
                              const Explained& explained) const {
  // This can fall: when another message completes, its bytes stop passing for this one's.
  const int64_t moved = on_socket - explained.messages.*transfer.direction_ - explained.overhead;
  const int64_t enough = kLeastBytesPerSecond * timeout_.count() / 1000;
  const bool is_busy = explained.overhead - std::exchange(transfer.overhead_, explained.overhead) >
                       enough / kSweepsPerTimeout + 2 * OverheadOf(0);
  if (!transfer.mark_ || (transfer.idleness_ < kStalled && moved >= *transfer.mark_ + enough)) {
    transfer.mark_ = moved;
    transfer.idleness_ = 0;
  } else {
    transfer.mark_ = std::min(*transfer.mark_, moved);
    transfer.idleness_ += is_busy ? 1 : kPatienceIfBusy;
  }
}

}  // namespace pathfinder::rpc
