#include "tests/bench/service/load.h"

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "absl/time/clock.h"
#include "grpcpp/channel.h"
#include "grpcpp/generic/generic_stub.h"

namespace pathfinder::test {
namespace {

struct LoadCall {
  absl::Time due;
  grpc::ClientContext context;
  grpc::ByteBuffer reply;
  grpc::Status status;
};

}  // namespace

size_t LoadResult::Count(absl::StatusCode code) const {
  return latencies.contains(code) ? latencies.at(code).size() : 0;
}

size_t LoadResult::Failures() const {
  size_t calls = 0;
  for (const auto& [code, times] : latencies) calls += times.size();
  return calls - Count();
}

double LoadResult::Percentile(double percent, absl::StatusCode code) const {
  if (Count(code) == 0) {
    throw std::runtime_error("no percentile: no call ended " + absl::StatusCodeToString(code));
  }
  return latencies.at(code)[static_cast<size_t>(percent / 100 * (Count(code) - 1))];
}

LoadResult Drive(const ServiceClient& client, const Load& load) {
  grpc::GenericStub stub(client.channel());
  grpc::CompletionQueue queue;
  const absl::Time start = absl::Now();
  const absl::Time end = start + load.duration.value_or(absl::InfiniteDuration());
  size_t sent = 0;
  size_t in_flight = 0;
  const auto next_due = [&] {
    if (!load.duration && sent == load.requests.size()) return end;
    if (load.calls_per_second > 0) return start + absl::Seconds(sent / load.calls_per_second);
    return in_flight < load.in_flight ? absl::Now() : end;
  };

  LoadResult result;
  while (true) {
    absl::Time due = next_due();
    for (; due < end && due <= absl::Now(); due = next_due()) {
      auto* call = new LoadCall();  // The queue hands it back.
      call->due = due;
      call->context.set_deadline(absl::ToChronoTime(due + load.timeout));
      const grpc::Slice bytes(load.requests[sent++ % load.requests.size()]);
      const auto rpc = stub.PrepareUnaryCall(&call->context, load.path, {&bytes, 1}, &queue);
      rpc->StartCall();
      rpc->Finish(&call->reply, &call->status, call);
      ++in_flight;
    }
    if (due >= end && in_flight == 0) break;

    void* tag = nullptr;
    bool ok = false;
    const auto wake = absl::ToChronoTime(due < end ? due : absl::InfiniteFuture());
    if (queue.AsyncNext(&tag, &ok, wake) != grpc::CompletionQueue::GOT_EVENT) continue;
    const std::unique_ptr<LoadCall> call(static_cast<LoadCall*>(tag));
    result.latencies[static_cast<absl::StatusCode>(call->status.error_code())].push_back(
        absl::ToDoubleSeconds(absl::Now() - call->due));
    --in_flight;
  }
  result.seconds = absl::ToDoubleSeconds(absl::Now() - start);
  for (auto& [code, times] : result.latencies) std::ranges::sort(times);
  return result;
}

}  // namespace pathfinder::test
