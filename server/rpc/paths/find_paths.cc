#include <algorithm>
#include <atomic>
#include <chrono>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_format.h"
#include "paths/batch.pb.h"
#include "server/base/status_macros.h"
#include "server/rpc/methods.h"
#include "server/rpc/paths/find_path.h"
#include "server/rpc/transport/replies.h"
#include "server/rpc/values/from_proto.h"

namespace pathfinder::rpc {
namespace {

constexpr auto kBatchSlice = std::chrono::microseconds(250);

// Maps are loaded for this long, or one at least, and then answered and let go of.
constexpr auto kLoadingSlice = std::chrono::milliseconds(10);

struct FindPathsRpc {
  using Request = RawBatch;
  static constexpr char kName[] = "FindPaths";

  static ListLimits Limits() {
    return {Limit<Request>(Request::kRequestsFieldNumber, kMaxListLength)};
  }
};

// The part of each request that is read before it is answered.
struct BatchedHead {
  using Request = RequestHead;
  static ListLimits Limits() { return {}; }
};

// Answers in waves: first for the maps that are cached, then for a few others at a time, so that a
// batch never holds more than the cache would.
//
// Every worker that joins in takes the next unanswered request, and gives way to other callers
// after a short slice. The one that answers a wave's last request starts the next, or replies.
class BatchJob final : public SearchJob {
 public:
  using SearchJob::SearchJob;

 private:
  struct BatchMap : WantedMap {
    std::vector<uint32_t> items{};
  };
  struct Item {
    size_t map = 0;
    // A FindPathsResponse with this one result. Joined end to end, they are the whole reply.
    std::string reply;
  };

  absl::StatusOr<Progress> Work(size_t worker) override;

  // While these run, no item is being answered.
  absl::Status Prepare();
  void LoadWave();
  void StartWave();
  Progress EndWave();
  void SendReply();

  std::optional<size_t> Claim();
  absl::Status CheckTimeLimit(SteadyClock::time_point now, int share = 1) const;
  absl::Status CheckItemsContinue() const;
  absl::Status AnswerItem(size_t index, size_t worker, ReserveReply reserve,
                          v1::FindPathResponse& response) const;
  absl::Status RecordItem(size_t index, size_t worker);

  bool prepared_ = false;
  RawBatch batch_;
  std::optional<SteadyClock::duration> time_limit_;
  std::vector<Item> items_;  // Each is written by the worker that claimed it.
  std::vector<BatchMap> maps_;
  std::vector<BatchMap*> wave_;
  std::vector<BatchMap*> to_load_;  // The next is last.

  // Items, wave after wave. The three counts are positions in it.
  std::vector<uint32_t> order_;
  std::atomic<size_t> ready_ = 0;
  std::atomic<size_t> claimed_ = 0;
  std::atomic<size_t> answered_ = 0;
  std::atomic<bool> helpers_called_ = false;
};

absl::StatusOr<PoolJob::Progress> BatchJob::Work(size_t worker) {
  if (!prepared_) {
    prepared_ = true;
    RETURN_IF_ERROR(Prepare());
    if (wave_.empty()) return EndWave();
    StartWave();
  }
  if (!helpers_called_.exchange(true)) {
    WorkerPool& pool = backend().searches;
    const size_t claimed = claimed_;
    pool.AddHelpers(shared_from_this(), call().ticket(),
                    std::clamp<size_t>(ready_ - claimed, 1, pool.workers()) - 1);
  }
  const SteadyClock::time_point slice_ends = SteadyClock::now() + kBatchSlice;
  while (const std::optional<size_t> position = Claim()) {
    const size_t wave_ends = ready_;
    RETURN_IF_ERROR(RecordItem(order_[*position], worker));
    if (++answered_ == wave_ends) return EndWave();
    // Past the time limit only errors are left to write, and they should not queue for turns.
    if (SteadyClock::now() >= slice_ends && claimed_ < wave_ends && CheckItemsContinue().ok()) {
      return Progress::kUnfinished;
    }
  }
  return Progress::kDone;
}

absl::Status BatchJob::Prepare() {
  ASSIGN_OR_RETURN(const absl::string_view encoded, call().request());
  RETURN_IF_ERROR(ParserFor<FindPathsRpc>().Parse(encoded, batch_));
  call().DropRequest();
  if (batch_.has_time_limit()) {
    ASSIGN_OR_RETURN(time_limit_, FromProto(batch_.time_limit(), "time_limit"));
  }
  absl::flat_hash_map<std::string, size_t> map_by_id;
  RequestHead head;
  items_.reserve(batch_.requests_size());
  for (const std::string& request : batch_.requests()) {
    // If this fails it fails again, and alone, when the request is parsed in full.
    ParserFor<BatchedHead>().Parse(request, head).IgnoreError();
    const uint64_t version = head.min_version();
    const auto [entry, is_new] = map_by_id.try_emplace(head.map_id(), maps_.size());
    if (is_new) maps_.push_back({{head.map_id(), version, version}});
    BatchMap& map = maps_[entry->second];
    map.min_version = std::max(map.min_version, version);
    map.lowest_min_version = std::min(map.lowest_min_version, version);
    map.items.push_back(items_.size());
    items_.push_back({entry->second, ""});
  }
  order_.resize(items_.size());
  for (BatchMap& map : maps_) (TakeIfCached(map) ? wave_ : to_load_).push_back(&map);
  std::ranges::reverse(to_load_);
  return absl::OkStatus();
}

void BatchJob::LoadWave() {
  // A map that is late may take half the time limit. The rest is for those after it.
  const auto keep_waiting = [this] {
    RETURN_IF_ERROR(CheckTimeLimit(SteadyClock::now(), /*share=*/2));
    return call().StillWanted();
  };
  const SteadyClock::time_point slice_ends = SteadyClock::now() + kLoadingSlice;
  for (bool full = false; !to_load_.empty() && !full; to_load_.pop_back()) {
    BatchMap& map = *wave_.emplace_back(to_load_.back());
    map.error = CheckTimeLimit(SteadyClock::now());
    if (map.error.ok()) Load(map, keep_waiting);
    // Past the time limit nothing more is loaded, so all that is left can go in this wave.
    const SteadyClock::time_point now = SteadyClock::now();
    full = now >= slice_ends && CheckTimeLimit(now).ok();
  }
  StartWave();
}

void BatchJob::StartWave() {
  auto end = order_.begin() + ready_;
  for (const BatchMap* map : wave_) end = std::ranges::copy(map->items, end).out;
  std::sort(order_.begin() + ready_, end);
  ready_ = end - order_.begin();
  helpers_called_ = false;
}

PoolJob::Progress BatchJob::EndWave() {
  for (BatchMap* map : wave_) map->snapshot.reset();
  wave_.clear();
  if (!to_load_.empty()) return WaitForStore([this] { LoadWave(); });
  SendReply();
  return Progress::kDone;
}

std::optional<size_t> BatchJob::Claim() {
  for (size_t next = claimed_; next < ready_;) {
    if (claimed_.compare_exchange_weak(next, next + 1)) return next;
  }
  return std::nullopt;
}

absl::Status BatchJob::CheckTimeLimit(SteadyClock::time_point now, int share) const {
  if (!time_limit_ || now - call().arrival() < *time_limit_ / share) return absl::OkStatus();
  return absl::DeadlineExceededError("unfinished at the batch's time_limit");
}

absl::Status BatchJob::CheckItemsContinue() const {
  const SteadyClock::time_point now = SteadyClock::now();
  RETURN_IF_ERROR(CheckTimeLimit(now));
  return CheckContinue(now);
}

absl::Status BatchJob::AnswerItem(size_t index, size_t worker, ReserveReply reserve,
                                  v1::FindPathResponse& response) const {
  const auto interrupt = [this] { return CheckItemsContinue(); };
  RETURN_IF_ERROR(interrupt());
  v1::FindPathRequest request;
  RETURN_IF_ERROR(
      ParserFor<FindPathRpc>().Parse(batch_.requests(static_cast<int>(index)), request));
  ASSIGN_OR_RETURN(const Snapshot* snapshot,
                   maps_[items_[index].map].AtLeast(request.min_version()));
  return Answer<FindPathRpc>({backend(), *snapshot, worker, interrupt, reserve}, request, response);
}

// Fails only if the whole call does.
absl::Status BatchJob::RecordItem(size_t index, size_t worker) {
  v1::FindPathsResponse reply;
  v1::FindPathsResult& result = *reply.add_results();
  size_t reserved = 0;
  absl::Status room;
  const auto reserve = [&](size_t bytes) {
    reserved += bytes;
    return room = call().ReserveReply(bytes);
  };
  if (const absl::Status status = AnswerItem(index, worker, reserve, *result.mutable_response());
      !status.ok()) {
    RETURN_IF_ERROR(room);
    // A caller who set a time limit wants what is done, even when the server's limit comes first.
    RETURN_IF_ERROR(time_limit_ ? call().StillWanted() : CheckContinue());
    result.mutable_error()->set_code(static_cast<int>(status.code()));
    result.mutable_error()->set_message(MessageForCaller(status));
  }
  ASSIGN_OR_RETURN(items_[index].reply, SerializeReply(reply));
  return call().ReserveReply(std::max(items_[index].reply.size(), reserved) - reserved);
}

void BatchJob::SendReply() {
  size_t bytes = 0;
  for (const Item& item : items_) bytes += item.reply.size();
  call().Finish(WithinMemory([&]() -> absl::StatusOr<std::string> {
    std::string reply;
    reply.reserve(bytes);
    for (Item& item : items_) reply += std::exchange(item.reply, {});
    return reply;
  }));
}

}  // namespace

Method FindPathsMethod(Backend& backend) { return PathMethod<FindPathsRpc, BatchJob>(backend); }

}  // namespace pathfinder::rpc
