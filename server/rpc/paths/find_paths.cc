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

absl::Status TimeLimitPassed() {
  return absl::DeadlineExceededError("unfinished at the batch's time_limit");
}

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

// Every worker that joins in takes the next unanswered request, and gives way to other callers
// after a short slice. The one that answers the last request sends the reply.
class BatchJob final : public SearchJob {
 public:
  using SearchJob::SearchJob;

 private:
  struct Item {
    size_t map = 0;
    // A FindPathsResponse with this one result. Joined end to end, they are the whole reply.
    std::string reply;
  };

  absl::StatusOr<std::vector<WantedMap>> Prepare() override;
  absl::StatusOr<Progress> Search(size_t worker) override;
  absl::Status CheckKeepWaiting() const override;

  absl::Status CheckItemsContinue() const;
  absl::Status AnswerItem(size_t index, size_t worker, v1::FindPathResponse& response) const;
  absl::Status RecordItem(size_t index, size_t worker);
  void SendReply();

  RawBatch batch_;
  std::optional<SteadyClock::duration> time_limit_;
  std::vector<Item> items_;  // Each is written by the worker that claimed it.
  bool helpers_called_ = false;
  std::atomic<size_t> claimed_ = 0;
  std::atomic<size_t> answered_ = 0;
};

absl::StatusOr<std::vector<SearchJob::WantedMap>> BatchJob::Prepare() {
  ASSIGN_OR_RETURN(const absl::string_view encoded, call().request());
  RETURN_IF_ERROR(ParserFor<FindPathsRpc>().Parse(encoded, batch_));
  if (batch_.has_time_limit()) {
    ASSIGN_OR_RETURN(time_limit_, FromProto(batch_.time_limit(), "time_limit"));
  }
  std::vector<WantedMap> maps;
  absl::flat_hash_map<std::string, size_t> map_by_id;
  RequestHead head;
  items_.reserve(batch_.requests_size());
  for (const std::string& request : batch_.requests()) {
    // If this fails it fails again, and alone, when the request is parsed in full.
    ParserFor<BatchedHead>().Parse(request, head).IgnoreError();
    const uint64_t version = head.min_version();
    const auto [entry, is_new] = map_by_id.try_emplace(head.map_id(), maps.size());
    if (is_new) maps.push_back({head.map_id(), version, version});
    WantedMap& map = maps[entry->second];
    map.min_version = std::max(map.min_version, version);
    map.lowest_min_version = std::min(map.lowest_min_version, version);
    items_.push_back({entry->second, ""});
  }
  return maps;
}

// A map that is late may take half the time limit. The rest is for the requests that can be
// answered.
absl::Status BatchJob::CheckKeepWaiting() const {
  if (time_limit_ && SteadyClock::now() - call().arrival() >= *time_limit_ / 2) {
    return TimeLimitPassed();
  }
  return CheckContinue();
}

absl::Status BatchJob::CheckItemsContinue() const {
  const SteadyClock::time_point now = SteadyClock::now();
  if (time_limit_ && now - call().arrival() >= *time_limit_) return TimeLimitPassed();
  return CheckContinue(now);
}

absl::StatusOr<PoolJob::Progress> BatchJob::Search(size_t worker) {
  if (items_.empty()) {
    SendReply();
  } else if (!helpers_called_) {
    helpers_called_ = true;
    WorkerPool& pool = backend().searches;
    pool.AddHelpers(shared_from_this(), call().ticket(),
                    std::min(pool.workers(), items_.size()) - 1);
  }
  const SteadyClock::time_point slice_ends = SteadyClock::now() + kBatchSlice;
  for (size_t index = claimed_++; index < items_.size(); index = claimed_++) {
    RETURN_IF_ERROR(RecordItem(index, worker));
    if (++answered_ == items_.size()) SendReply();
    // Past the time limit only errors are left to write, and they should not queue for turns.
    if (SteadyClock::now() >= slice_ends && claimed_ < items_.size() && CheckItemsContinue().ok()) {
      return Progress::kUnfinished;
    }
  }
  return Progress::kDone;
}

absl::Status BatchJob::AnswerItem(size_t index, size_t worker,
                                  v1::FindPathResponse& response) const {
  const auto interrupt = [this] { return CheckItemsContinue(); };
  RETURN_IF_ERROR(interrupt());
  v1::FindPathRequest request;
  RETURN_IF_ERROR(
      ParserFor<FindPathRpc>().Parse(batch_.requests(static_cast<int>(index)), request));
  ASSIGN_OR_RETURN(const Snapshot* snapshot, SnapshotOf(items_[index].map, request.min_version()));
  return Answer<FindPathRpc>({backend(), *snapshot, worker, interrupt}, request, response);
}

// Fails only if the whole call does.
absl::Status BatchJob::RecordItem(size_t index, size_t worker) {
  v1::FindPathsResponse reply;
  v1::FindPathsResult& result = *reply.add_results();
  if (const absl::Status status = AnswerItem(index, worker, *result.mutable_response());
      !status.ok()) {
    // A caller who set a time limit wants what is done, even when the server's limit comes first.
    RETURN_IF_ERROR(time_limit_ ? call().StillWanted() : CheckContinue());
    result.mutable_error()->set_code(static_cast<int>(status.code()));
    result.mutable_error()->set_message(MessageForCaller(status));
  }
  ASSIGN_OR_RETURN(items_[index].reply, SerializeReply(reply));
  return call().ReserveReply(items_[index].reply.size());
}

void BatchJob::SendReply() {
  size_t bytes = 0;
  for (const Item& item : items_) bytes += item.reply.size();
  std::string reply;
  reply.reserve(bytes);
  for (Item& item : items_) reply += std::exchange(item.reply, {});
  call().Finish(std::move(reply));
}

}  // namespace

Method FindPathsMethod(Backend& backend) { return PathMethod<FindPathsRpc, BatchJob>(backend); }

}  // namespace pathfinder::rpc
