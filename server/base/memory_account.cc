#include "server/base/memory_account.h"

#include <malloc.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <utility>

#include "server/base/mutex.h"

namespace pathfinder {
namespace {

// Adding up the counters is slow, so work is checked each time it has taken this much more.
constexpr size_t kCheckEvery = size_t{256} << 10;

// Work that has taken no more may use the last sixteenth of the limit, so large calls cannot lock
// small ones out.
constexpr size_t kSmallWork = size_t{16} << 20;

// Threads count on cache lines of their own. Memory is often freed by another, so one may be
// negative.
struct alignas(64) Counter {
  std::atomic<int64_t> bytes = 0;
};

struct ThreadState {
  Counter* counter = nullptr;
  int scopes = 0;
  size_t taken = 0;  // Since the outermost scope began.
  size_t checked = 0;
};

constinit std::array<Counter, 64> counters;
constinit std::atomic<size_t> threads = 0;
constinit std::atomic<size_t> limit_bytes = SIZE_MAX;
constinit std::atomic<size_t> refused = 0;
constinit thread_local ThreadState state;

Mutex reclaim_mutex;
MemoryAccount::Reclaim reclaimer ABSL_GUARDED_BY(reclaim_mutex);

void Count(int64_t bytes) {
  if (state.counter == nullptr) state.counter = &counters[threads++ % counters.size()];
  state.counter->bytes.fetch_add(bytes, std::memory_order_relaxed);
}

// `bytes` have been counted already, so threads that race see each other's.
bool MakeRoom(size_t bytes) {
  const size_t limit = limit_bytes;
  const size_t allowed = state.taken <= kSmallWork ? limit : limit - limit / 16;
  const auto fits = [&] { return MemoryAccount::used() <= allowed; };
  if (fits()) return true;
  if (bytes > allowed) return false;
  const MemoryAccount::Exemption exemption;
  const MutexLock lock(reclaim_mutex);
  if (reclaimer) reclaimer(fits);
  malloc_trim(0);  // Small blocks stay resident until they are given back.
  return fits();
}

}  // namespace

MemoryAccount::Limit::Limit(size_t bytes, Reclaim reclaim) {
  const MutexLock lock(reclaim_mutex);
  reclaimer = std::move(reclaim);
  limit_bytes = bytes;
}

MemoryAccount::Limit::~Limit() {
  const MutexLock lock(reclaim_mutex);
  reclaimer = nullptr;
  limit_bytes = SIZE_MAX;
}

void MemoryAccount::Charge(size_t bytes) {
  Count(static_cast<int64_t>(bytes));
  if (state.scopes == 0 || (state.taken += bytes) - state.checked < kCheckEvery) return;
  state.checked = state.taken;
  if (MakeRoom(bytes)) return;
  Credit(bytes);
  throw std::bad_alloc();
}

void MemoryAccount::Credit(size_t bytes) { Count(-static_cast<int64_t>(bytes)); }

size_t MemoryAccount::used() {
  int64_t sum = 0;
  for (const Counter& counter : counters) sum += counter.bytes.load(std::memory_order_relaxed);
  return std::max<int64_t>(sum, 0);
}

size_t MemoryAccount::limit() { return limit_bytes; }
size_t MemoryAccount::refusals() { return refused; }

bool MemoryAccount::counts_address_space() {
  rlimit space{};
  return getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY;
}

absl::Status MemoryAccount::Refusal() {
  ++refused;
  return absl::ResourceExhaustedError(
      "the server has too little memory free for this; retry with backoff, ask for less, or give "
      "it more (--memory-mb)");
}

MemoryAccount::Scope::Scope() {
  if (state.scopes++ == 0) state.taken = state.checked = 0;
}

MemoryAccount::Scope::~Scope() { --state.scopes; }

MemoryAccount::Exemption::Exemption() : scopes_(std::exchange(state.scopes, 0)) {}
MemoryAccount::Exemption::~Exemption() { state.scopes = scopes_; }

}  // namespace pathfinder
