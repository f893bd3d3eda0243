// Decides which waiting job runs next, and which is turned away when there is no room.

#ifndef PATHFINDER_SERVER_RUNTIME_FAIR_QUEUE_H_
#define PATHFINDER_SERVER_RUNTIME_FAIR_QUEUE_H_

#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "server/runtime/pool_job.h"

namespace pathfinder {

// Start-time fair queueing: the next job comes from the flow that has used the least time, so a
// flood in one flow delays another by at most the slices that are running. Not thread-safe.
class FairQueue {
 public:
  // A slice that takes longer is slow.
  static constexpr auto kQuickSlice = std::chrono::milliseconds(1);

  struct Limits {
    size_t workers = 1;
    size_t jobs = 1;   // Waiting, besides one for each free worker.
    size_t bytes = 0;  // Of waiting jobs. A lone job may pass it.
  };

  struct Entry {
    std::shared_ptr<PoolJob> job;
    JobTicket ticket;
    bool helper = false;   // Another turn for a job that is already admitted.
    bool started = false;  // If so it is never turned away.
    bool paused = false;
    double prepaid_seconds = 0;
  };

  struct Refusal {
    std::shared_ptr<PoolJob> job;
    absl::Status why;
  };

  explicit FairQueue(const Limits& limits) : limits_(limits) {}

  // Adds a new job, and returns the jobs for which there is now no room: the newest of whichever
  // flow holds the most, which may be this one.
  std::vector<Refusal> Admit(Entry entry);

  // Adds a turn for an admitted job, whatever the limits.
  void Push(Entry entry);

  // Removes a job that has not started. False if it is not waiting.
  bool Withdraw(const PoolJob& job, uint64_t flow);

  std::optional<Entry> Pop();

  // As Pop, among flows that have nothing running and whose slices are quick.
  std::optional<Entry> PopQuick();
  bool HasQuick() const;

  // Reports the end of a slice that Pop or PopQuick handed out. An unfinished job gets another
  // turn.
  void EndSlice(Entry entry, PoolJob::Progress progress, double seconds);

  // Whether Pop would give nothing.
  bool empty() const;
  size_t jobs() const { return jobs_; }
  size_t bytes() const { return bytes_; }

 private:
  struct Flow {
    std::list<Entry> waiting;
    size_t jobs = 0;
    size_t bytes = 0;
    size_t running = 0;
    double used_seconds = 0;
    double slice_seconds = 0;  // Moving averages; 0 until the first one ends.
    double job_seconds = 0;
    double seconds_since_job = 0;  // Since one last ended.
    bool lost_a_job =
        false;  // One was too late or withdrawn, so even a short queue can be too long.

    bool quick() const { return running == 0 && slice_seconds <= InSeconds(kQuickSlice); }
  };

  bool WouldMissDeadline(const Flow& flow, const JobTicket& ticket) const;
  bool MayRun(const Entry& entry) const { return !busy_lanes_.contains(entry.ticket.lane); }
  bool HasTurn(const Flow& flow, bool quick_only) const;
  std::optional<Entry> PopLeastServed(bool quick_only);
  std::optional<Entry> EvictFromLargest(size_t Flow::* size, Flow& newcomer);
  Entry Remove(Flow& flow, std::list<Entry>::iterator position);
  void ForgetIdleFlows();

  const Limits limits_;
  absl::node_hash_map<uint64_t, Flow> flows_;
  std::vector<Flow*> ready_;  // The flows with waiting jobs, longest ready first.
  std::set<uint64_t> busy_lanes_;
  size_t forget_at_ = 0;
  size_t jobs_ = 0;
  size_t bytes_ = 0;
  size_t running_ = 0;
  double served_seconds_ = 0;  // Where a flow that was idle joins in: it cannot save up time.
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_RUNTIME_FAIR_QUEUE_H_
