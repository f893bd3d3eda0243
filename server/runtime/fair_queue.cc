#include "server/runtime/fair_queue.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"

namespace pathfinder {
namespace {

// A shorter queue is a burst, not overload, and says too little about the wait.
constexpr size_t kJobsToJudgeWait = 16;
// The wait is an estimate, and the job needs time of its own after it.
constexpr double kShareOfDeadlineToWait = 0.6;
constexpr size_t kIdleFlowsKept = 256;
// A flow's unfinished job lets this many go first. One long job then blocks no other, but under
// overload only a few share the time: if all did, none would end before its deadline.
constexpr size_t kJobsToYieldTo = 3;

void Blend(double& average, double sample) {
  constexpr double kWeightOfSample = 0.1;
  average += (sample - average) * (average == 0 ? 1 : kWeightOfSample);
}

absl::Status QueueFull(absl::string_view detail) {
  return absl::ResourceExhaustedError(
      absl::StrCat("the server's queue is full (", detail, "); retry with backoff"));
}

}  // namespace

std::vector<FairQueue::Refusal> FairQueue::Admit(Entry entry) {
  if (flows_.size() >= forget_at_) ForgetIdleFlows();
  Flow& flow = flows_[entry.ticket.flow];
  std::vector<Refusal> refusals;
  if (WouldMissDeadline(flow, entry.ticket)) {
    refusals.push_back({std::move(entry.job), QueueFull("the wait would outlast the deadline")});
    return refusals;
  }

  const PoolJob* const newcomer = entry.job.get();
  Push(std::move(entry));
  const size_t free_workers = limits_.workers - std::min(running_, limits_.workers);
  while (refusals.empty() || refusals.back().job.get() != newcomer) {
    const bool too_many = jobs_ > limits_.jobs + free_workers;
    if (!too_many && (bytes_ <= limits_.bytes || jobs_ == 1)) break;
    std::optional<Entry> evicted = EvictFromLargest(too_many ? &Flow::jobs : &Flow::bytes, flow);
    if (!evicted) break;
    refusals.push_back({std::move(evicted->job),
                        QueueFull(too_many ? absl::StrCat(limits_.jobs, " calls")
                                           : absl::StrCat(limits_.bytes, " bytes of requests"))});
  }
  return refusals;
}

// Without this, a long queue under overload hands the workers only calls about to expire.
bool FairQueue::WouldMissDeadline(const Flow& flow, const JobTicket& ticket) const {
  if (ticket.deadline == SteadyClock::time_point::max()) return false;
  if (jobs_ < kJobsToJudgeWait && !flow.lost_a_job) return false;
  // While this flow works off its backlog, each other one gets as much time, if it can use it.
  const auto backlog = [](const Flow& of) { return of.job_seconds * of.jobs; };
  double wait = 0;
  for (const Flow* other : ready_) wait += std::min(backlog(*other), backlog(flow));
  wait /= limits_.workers;
  return wait > 0 &&
         wait > kShareOfDeadlineToWait * InSeconds(ticket.deadline - SteadyClock::now());
}

void FairQueue::Push(Entry entry) {
  Flow& flow = flows_[entry.ticket.flow];
  if (flow.waiting.empty()) {
    flow.used_seconds = std::max(flow.used_seconds, served_seconds_);
    ready_.push_back(&flow);
  }
  if (!entry.helper) {
    ++flow.jobs;
    ++jobs_;
    flow.bytes += entry.ticket.bytes;
    bytes_ += entry.ticket.bytes;
  }
  const auto position = entry.started && !entry.paused && flow.waiting.size() > kJobsToYieldTo
                            ? std::next(flow.waiting.begin(), kJobsToYieldTo)
                            : flow.waiting.end();
  flow.waiting.insert(position, std::move(entry));
}

FairQueue::Entry FairQueue::Remove(Flow& flow, std::list<Entry>::iterator position) {
  Entry entry = std::move(*position);
  flow.waiting.erase(position);
  if (flow.waiting.empty()) std::erase(ready_, &flow);
  if (!entry.helper) {
    --flow.jobs;
    --jobs_;
    flow.bytes -= entry.ticket.bytes;
    bytes_ -= entry.ticket.bytes;
  }
  return entry;
}

std::optional<FairQueue::Entry> FairQueue::EvictFromLargest(size_t Flow::* size, Flow& newcomer) {
  Flow* largest = &newcomer;
  for (Flow* flow : ready_) {
    if (flow->*size > largest->*size) largest = flow;
  }
  const auto newest = std::find_if(largest->waiting.rbegin(), largest->waiting.rend(),
                                   [](const Entry& entry) { return !entry.started; });
  if (newest != largest->waiting.rend()) return Remove(*largest, std::prev(newest.base()));
  // The largest flow has begun all its jobs. It can add no more, so a flow's only job may stay.
  if (newcomer.jobs == 1 && jobs_ <= 2 * limits_.jobs + limits_.workers) return std::nullopt;
  return Remove(newcomer, std::prev(newcomer.waiting.end()));
}

bool FairQueue::Withdraw(const PoolJob& job, uint64_t flow) {
  const auto found = flows_.find(flow);
  if (found == flows_.end()) return false;
  std::list<Entry>& waiting = found->second.waiting;
  const auto position = std::ranges::find_if(
      waiting, [&](const Entry& entry) { return entry.job.get() == &job && !entry.started; });
  if (position == waiting.end()) return false;
  found->second.lost_a_job = true;
  Remove(found->second, position);
  return true;
}

std::optional<FairQueue::Entry> FairQueue::Pop() { return PopLeastServed(false); }

std::optional<FairQueue::Entry> FairQueue::PopQuick() { return PopLeastServed(true); }

bool FairQueue::empty() const {
  return std::ranges::none_of(ready_, [this](const Flow* flow) { return HasTurn(*flow, false); });
}

bool FairQueue::HasQuick() const {
  return std::ranges::any_of(ready_, [this](const Flow* flow) { return HasTurn(*flow, true); });
}

bool FairQueue::HasTurn(const Flow& flow, bool quick_only) const {
  if (quick_only && !flow.quick()) return false;
  return busy_lanes_.empty() ||
         std::ranges::any_of(flow.waiting, [this](const Entry& entry) { return MayRun(entry); });
}

std::optional<FairQueue::Entry> FairQueue::PopLeastServed(bool quick_only) {
  Flow* least = nullptr;
  for (Flow* flow : ready_) {
    if (!HasTurn(*flow, quick_only)) continue;
    if (least == nullptr || flow->used_seconds < least->used_seconds) least = flow;
  }
  if (least == nullptr) return std::nullopt;

  Entry entry = Remove(*least, std::ranges::find_if(least->waiting, [this](const Entry& next) {
    return MayRun(next);
  }));
  if (entry.ticket.lane != 0) busy_lanes_.insert(entry.ticket.lane);
  entry.started = true;
  // Paid in advance, or one flow would take every worker that comes free before a slice ends.
  entry.prepaid_seconds = least->slice_seconds;
  if (!quick_only) served_seconds_ = std::max(served_seconds_, least->used_seconds);
  least->used_seconds += entry.prepaid_seconds;
  ++least->running;
  ++running_;
  return entry;
}

void FairQueue::EndSlice(Entry entry, PoolJob::Progress progress, double seconds) {
  Flow& flow = flows_.at(entry.ticket.flow);
  busy_lanes_.erase(entry.ticket.lane);
  --flow.running;
  --running_;
  flow.used_seconds += seconds - entry.prepaid_seconds;
  flow.seconds_since_job += seconds;
  Blend(flow.slice_seconds, seconds);
  entry.paused = progress == PoolJob::Progress::kPaused;
  if (entry.paused || progress == PoolJob::Progress::kUnfinished) return Push(std::move(entry));
  if (entry.helper) return;

  double job_seconds = std::exchange(flow.seconds_since_job, 0);
  if (progress == PoolJob::Progress::kTooLate) {
    // It was cut short. Counting it as a quick job would admit even more that cannot end in time.
    flow.lost_a_job = true;
    job_seconds = std::max(job_seconds, 2 * flow.job_seconds);
  }
  // One long search among many short ones must not get the next ones refused.
  if (flow.job_seconds > 0) job_seconds = std::min(job_seconds, 8 * flow.job_seconds);
  Blend(flow.job_seconds, job_seconds);
}

void FairQueue::ForgetIdleFlows() {
  absl::erase_if(flows_, [](const auto& item) {
    return item.second.waiting.empty() && item.second.running == 0;
  });
  forget_at_ = 2 * flows_.size() + kIdleFlowsKept;
}

}  // namespace pathfinder
