// Batch, and FindPaths, which differs only in how its request is read.

#include <algorithm>
#include <atomic>
#include <chrono>
#include <deque>
#include <memory>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "protozero/pbf_writer.hpp"
#include "server/base/memory_account.h"
#include "server/base/mutex.h"
#include "server/base/status_macros.h"
#include "server/rpc/jobs/search_job.h"
#include "server/rpc/methods.h"
#include "server/rpc/paths/batch_queries.h"
#include "server/rpc/transport/replies.h"
#include "server/rpc/transport/request_parser.h"
#include "server/runtime/long_work.h"

namespace pathfinder::rpc {
namespace {

constexpr auto kBatchSlice = std::chrono::microseconds(250);

// Maps are loaded for this long, or one at least, and then answered and let go of.
constexpr auto kLoadingSlice = std::chrono::milliseconds(10);

using ReadQueries = absl::Status(absl::string_view bytes, BatchQueries& batch);

// So the two replies are the same on the wire.
static_assert(int{v1::FindPathsResponse::kResultsFieldNumber} ==
                  v1::BatchResponse::kAnswersFieldNumber &&
              int{v1::FindPathsResult::kResponseFieldNumber} == v1::Answer::kFindPathFieldNumber &&
              int{v1::FindPathsResult::kErrorFieldNumber} == v1::Answer::kErrorFieldNumber);

// A BatchResponse with one answer. Joined end to end, they are the whole reply.
std::string AsReply(int field, const std::string& message) {
  std::string reply;
  reply.reserve(message.size() + 16);
  protozero::pbf_writer response(reply);
  protozero::pbf_writer(response, v1::BatchResponse::kAnswersFieldNumber)
      .add_message(field, message);
  return reply;
}

// Answers in waves: first for the maps that are cached, then for a few others at a time, so that a
// batch never holds more than the cache would.
//
// Every worker that joins in takes the next unanswered query, and gives way to other callers
// after a short slice. The one that answers a wave's last query starts the next, or replies. A
// query that takes turns is put aside between them, for whichever worker comes next.
class BatchJob final : public SearchJob {
 public:
  BatchJob(std::shared_ptr<Call> call, Backend& backend, ReadQueries* read)
      : SearchJob(std::move(call), backend), read_(read) {}

 private:
  struct BatchMap : WantedMap {
    std::vector<uint32_t> items{};
  };
  struct Item {
    size_t map = 0;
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
  absl::StatusOr<std::string> AnswerItem(size_t index, size_t worker, Interrupt give_way,
                                         ReserveReply reserve) const;
  absl::Status RecordItem(size_t index, size_t worker, Interrupt give_way);
  bool TakesTurns(size_t index) const {
    const Question* question = batch_.queries[index].question;
    return question != nullptr && question->takes_turns;
  }
  std::unique_ptr<LongWork> TakePaused();

  ReadQueries* const read_;
  bool prepared_ = false;
  BatchQueries batch_;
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

  // A turn in the pool's queue waits for each. Last, since they use the rest until they are
  // destroyed.
  Mutex paused_mutex_;
  std::deque<std::unique_ptr<LongWork>> paused_ ABSL_GUARDED_BY(paused_mutex_);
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
  for (std::unique_ptr<LongWork> turns = TakePaused();; turns.reset()) {
    if (turns == nullptr) {
      const std::optional<size_t> position = Claim();
      if (!position) return Progress::kDone;
      const size_t index = order_[*position];
      if (TakesTurns(index)) {
        turns = std::make_unique<LongWork>(backend().searches,
                                           [this, index, worker](Interrupt give_way) {
                                             return RecordItem(index, worker, give_way);
                                           });
      } else {
        RETURN_IF_ERROR(RecordItem(index, worker, NeverInterrupt));
      }
    }
    if (turns != nullptr) {
      const std::optional<absl::Status> result = turns->TakeTurn();
      if (!result) {
        const MutexLock lock(paused_mutex_);
        paused_.push_back(std::move(turns));
        return Progress::kPaused;
      }
      RETURN_IF_ERROR(*result);
    }
    const size_t wave_ends = ready_;
    if (++answered_ == wave_ends) return EndWave();
    // Past the time limit only errors are left to write, and they should not queue for turns.
    if (SteadyClock::now() >= slice_ends && claimed_ < wave_ends && CheckItemsContinue().ok()) {
      return Progress::kUnfinished;
    }
  }
}

std::unique_ptr<LongWork> BatchJob::TakePaused() {
  const MutexLock lock(paused_mutex_);
  if (paused_.empty()) return nullptr;
  std::unique_ptr<LongWork> turns = std::move(paused_.front());
  paused_.pop_front();
  return turns;
}

absl::Status BatchJob::Prepare() {
  ASSIGN_OR_RETURN(const absl::string_view bytes, call().request());
  RETURN_IF_ERROR(read_(bytes, batch_));
  call().DropRequest();
  absl::flat_hash_map<absl::string_view, size_t> map_by_id;
  items_.reserve(batch_.queries.size());
  for (const BatchQuery& query : batch_.queries) {
    const uint64_t version = query.min_version;
    const auto [entry, is_new] = map_by_id.try_emplace(query.map_id, maps_.size());
    if (is_new) maps_.push_back({{std::string(query.map_id), version, version}});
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
  // Quick queries must not wait for those that take seconds.
  std::ranges::sort(order_.begin() + ready_, end, {},
                    [this](uint32_t index) { return std::pair(TakesTurns(index), index); });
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
  if (!batch_.time_limit || now - call().arrival() < *batch_.time_limit / share)
    return absl::OkStatus();
  return absl::DeadlineExceededError("unfinished at the batch's time_limit");
}

absl::Status BatchJob::CheckItemsContinue() const {
  const SteadyClock::time_point now = SteadyClock::now();
  RETURN_IF_ERROR(CheckTimeLimit(now));
  return CheckContinue(now);
}

absl::StatusOr<std::string> BatchJob::AnswerItem(size_t index, size_t worker, Interrupt give_way,
                                                 ReserveReply reserve) const {
  const auto interrupt = [&] {
    RETURN_IF_ERROR(give_way());
    return CheckItemsContinue();
  };
  RETURN_IF_ERROR(interrupt());
  const BatchQuery& query = batch_.queries[index];
  if (query.question == nullptr) {
    return absl::InvalidArgumentError(
        "the query has no question that this server knows; allowed: one of Query's fields");
  }
  ASSIGN_OR_RETURN(const Snapshot* snapshot, maps_[items_[index].map].AtLeast(query.min_version));
  return query.question->answer({backend(), *snapshot, worker, interrupt, reserve, *this},
                                query.request, batch_.for_all);
}

// Fails only if the whole call does.
absl::Status BatchJob::RecordItem(size_t index, size_t worker, Interrupt give_way) {
  size_t reserved = 0;
  absl::Status room;
  const auto reserve = [&](size_t bytes) {
    room = call().ReserveReply(bytes);
    if (room.ok()) reserved += bytes;
    return room;
  };
  if (const absl::StatusOr<std::string> response = AnswerItem(index, worker, give_way, reserve);
      response.ok()) {
    ASSIGN_OR_RETURN(items_[index].reply, WithinMemory([&]() -> absl::StatusOr<std::string> {
                       return AsReply(batch_.queries[index].field, *response);
                     }));
  } else {
    RETURN_IF_ERROR(room);
    // A caller who set a time limit wants what is done, even when the server's limit comes first.
    RETURN_IF_ERROR(batch_.time_limit ? call().StillWanted() : CheckContinue());
    v1::Error error;
    error.set_code(static_cast<int>(response.status().code()));
    error.set_message(MessageForCaller(response.status()));
    items_[index].reply = AsReply(v1::Answer::kErrorFieldNumber, error.SerializeAsString());
  }
  call().ReleaseReply(reserved);
  return call().ReserveReply(items_[index].reply.size());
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

Method MethodReading(const char* name, ReadQueries* read, Backend& backend) {
  return {absl::StrCat("/pathfinder.v1.PathService/", name), Permission::kRead, kMaxRequestBytes,
          [&backend, read](std::shared_ptr<Call> call) {
            std::make_shared<BatchJob>(std::move(call), backend, read)->Start(backend.searches);
          }};
}

}  // namespace

Method BatchMethod(Backend& backend) { return MethodReading("Batch", ReadBatch, backend); }
Method FindPathsMethod(Backend& backend) {
  return MethodReading("FindPaths", ReadFindPaths, backend);
}

}  // namespace pathfinder::rpc
