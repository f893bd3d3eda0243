#include "server/rpc/transport/health.h"

#include "server/base/status_macros.h"
#include "server/rpc/transport/replies.h"
#include "server/rpc/transport/request_parser.h"
#include "transport/health.pb.h"

namespace pathfinder::rpc {
namespace {

using grpc::health::v1::HealthCheckResponse;

struct HealthRpc {
  using Request = grpc::health::v1::HealthCheckRequest;
  static ListLimits Limits() { return {}; }
};

absl::Status CheckServiceKnown(Call& call) {
  HealthRpc::Request request;
  ASSIGN_OR_RETURN(const absl::string_view bytes, call.request());
  RETURN_IF_ERROR(ParserFor<HealthRpc>().Parse(bytes, request));
  for (const char* name : {"", "pathfinder.v1.MapService", "pathfinder.v1.PathService"}) {
    if (request.service() == name) return absl::OkStatus();
  }
  return absl::NotFoundError(
      "unknown service; allowed: an empty name, pathfinder.v1.MapService, "
      "pathfinder.v1.PathService");
}

HealthCheckResponse HealthReport(bool known_service, bool serving) {
  HealthCheckResponse response;
  response.set_status(serving ? HealthCheckResponse::SERVING : HealthCheckResponse::NOT_SERVING);
  if (!known_service) response.set_status(HealthCheckResponse::SERVICE_UNKNOWN);
  return response;
}

}  // namespace

std::vector<Method> HealthService::Methods() {
  constexpr size_t kMaxBytes = size_t{4} << 10;
  // HAProxy cannot put zero bytes in a check, and so cannot frame a message.
  return {
      {"/grpc.health.v1.Health/Check", Permission::kNone, kMaxBytes,
       [this](const std::shared_ptr<Call>& call) { Check(*call); }, nullptr, Requests::kOneOrNone},
      {"/grpc.health.v1.Health/Watch", Permission::kNone, kMaxBytes,
       [this](const std::shared_ptr<Call>& call) { Watch(call); }}};
}

void HealthService::ReportNotServing() {
  const MutexLock lock(mutex_);
  serving_ = false;
  for (auto& [call, watcher] : watchers_) Update(watcher);
}

void HealthService::Check(Call& call) {
  if (absl::Status status = CheckServiceKnown(call); !status.ok()) return call.Finish(status);
  const MutexLock lock(mutex_);
  call.Finish(SerializeReply(HealthReport(true, serving_)));
}

// A watch lasts until the caller or the server's shutdown cancels it.
void HealthService::Watch(const std::shared_ptr<Call>& call) {
  const bool known_service = CheckServiceKnown(*call).ok();
  call->DropRequest();
  call->OnCancel([this, key = call.get()] {
    const MutexLock lock(mutex_);
    watchers_.erase(key);
  });
  const MutexLock lock(mutex_);
  Update(watchers_[call.get()] = {call, known_service});
}

void HealthService::Update(Watcher& watcher) {
  const HealthCheckResponse report = HealthReport(watcher.known_service, serving_);
  if (watcher.writing || watcher.sent == report.status()) return;
  watcher.writing = true;
  watcher.sent = report.status();
  watcher.call->Write(report.SerializeAsString(), [this, key = watcher.call.get()] {
    const MutexLock lock(mutex_);
    const auto found = watchers_.find(key);
    if (found == watchers_.end()) return;
    found->second.writing = false;
    Update(found->second);
  });
}

}  // namespace pathfinder::rpc
