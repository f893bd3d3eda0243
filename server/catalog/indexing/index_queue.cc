#include "server/catalog/indexing/index_queue.h"

namespace pathfinder {
namespace {

// Callers choose their movements, so what is kept for them is bounded. What is dropped will be
// earned again.
constexpr size_t kMaxJobsForOtherMovements = 4096;
constexpr size_t kMaxDemandCounts = 65'536;

}  // namespace

void IndexQueue::Push(IndexJob job, Clock::time_point due) {
  const MutexLock lock(mutex_);
  const Name name(job.map_id, job.key);
  if (const auto waiting = jobs_.find(name); waiting != jobs_.end()) {
    Waiting& old = waiting->second;
    // A map that has replaced another need not wait as that did.
    if (old.job.family.lock() == job.family.lock()) {
      job.is_popular = old.job.is_popular |= job.is_popular;
      job.in_heavy_use = old.job.in_heavy_use |= job.in_heavy_use;
      if (!job.is_urgent || old.place->first <= due) return;
    }
    schedule_.erase(old.place);
    jobs_.erase(waiting);
  }
  if (job.key != 0 && jobs_.size() >= kMaxJobsForOtherMovements) return;
  jobs_.emplace(name, Waiting{std::move(job), schedule_.emplace(due, name)});
  pushed_.NotifyOne();
}

std::optional<IndexJob> IndexQueue::Pop(const std::stop_token& stop) {
  const std::stop_callback wake(stop, [this] {
    const MutexLock lock(mutex_);
    pushed_.NotifyOne();
  });
  const MutexLock lock(mutex_);
  working_ = false;
  while (!stop.stop_requested()) {
    if (schedule_.empty()) {
      pushed_.Wait(mutex_);
    } else if (const Clock::time_point due = schedule_.begin()->first; due > Clock::now()) {
      pushed_.WaitUntil(mutex_, due);
    } else {
      working_ = true;
      const Name name = schedule_.extract(schedule_.begin()).mapped();
      return std::move(jobs_.extract(name).mapped().job);
    }
  }
  return std::nullopt;
}

size_t IndexQueue::size() const {
  const MutexLock lock(mutex_);
  return jobs_.size() + (working_ ? 1 : 0);
}

uint32_t Demand::Count(const std::string& map_id, uint64_t key) {
  const auto now = IndexQueue::Clock::now();
  const uint64_t hash = Hash(map_id, key);
  const MutexLock lock(mutex_);
  if (now >= counting_until_ || counts_.size() >= kMaxDemandCounts) {
    counts_.clear();
    counting_until_ = now + std::chrono::minutes(1);
  }
  return ++counts_[hash];
}

void Demand::Forget(const std::string& map_id, uint64_t key) {
  const MutexLock lock(mutex_);
  counts_.erase(Hash(map_id, key));
}

uint64_t Demand::Hash(const std::string& map_id, uint64_t key) {
  return std::hash<std::string>()(map_id) ^ key;
}

}  // namespace pathfinder
