#include "server/rpc/path_service.h"

#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/map/status_macros.h"
#include "server/rpc/answer.h"
#include "server/rpc/batch_job.h"
#include "server/rpc/search_job.h"
#include "server/rpc/wire.h"

namespace pathfinder::rpc {
namespace {

// A call that asks one question of one map.
template <typename Request, typename Response>
class QuestionJob final : public SearchJob {
 public:
  using SearchJob::SearchJob;

 private:
  absl::StatusOr<std::vector<WantedMap>> Prepare() override {
    RETURN_IF_ERROR(Parse(call().request(), request_));
    return std::vector<WantedMap>{
        {request_.map_id(), request_.min_version(), request_.min_version()}};
  }

  absl::StatusOr<Progress> Search(size_t worker) override {
    ASSIGN_OR_RETURN(const Snapshot* snapshot, SnapshotOf(0, request_.min_version()));
    Response response;
    RETURN_IF_ERROR(Answer({backend(), *snapshot, worker, [this] { return CheckContinue(); }},
                           request_, response));
    call().Finish(SerializeReply(response));
    return Progress::kDone;
  }

  Request request_;
};

template <typename JobType>
Method PathMethod(absl::string_view name, Backend& backend) {
  return {absl::StrCat("/pathfinder.v1.PathService/", name), Permission::kRead, kMaxRequestBytes,
          [&backend](std::shared_ptr<Call> call) {
            std::make_shared<JobType>(std::move(call), backend)->Start(backend.searches);
          }};
}

}  // namespace

std::vector<Method> PathServiceMethods(Backend& backend) {
  return {
      PathMethod<QuestionJob<v1::FindPathRequest, v1::FindPathResponse>>("FindPath", backend),
      PathMethod<BatchJob>("FindPaths", backend),
      PathMethod<QuestionJob<v1::CheckPathRequest, v1::CheckPathResponse>>("CheckPath", backend),
      PathMethod<QuestionJob<v1::GetCostMatrixRequest, v1::GetCostMatrixResponse>>("GetCostMatrix",
                                                                                   backend),
      PathMethod<QuestionJob<v1::GetReachableRequest, v1::GetReachableResponse>>("GetReachable",
                                                                                 backend),
      PathMethod<QuestionJob<v1::GetFlowFieldRequest, v1::GetFlowFieldResponse>>("GetFlowField",
                                                                                 backend),
  };
}

}  // namespace pathfinder::rpc
