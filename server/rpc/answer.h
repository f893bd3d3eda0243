// Each question of PathService, from its request message to its response message.

#ifndef PATHFINDER_SERVER_RPC_ANSWER_H_
#define PATHFINDER_SERVER_RPC_ANSWER_H_

#include <cstddef>
#include <cstdint>

#include "absl/status/status.h"
#include "pathfinder/v1/path_service.pb.h"
#include "server/catalog/snapshot.h"
#include "server/rpc/backend.h"
#include "server/search/interrupt.h"

namespace pathfinder::rpc {

// Where a question is answered.
struct Desk {
  Backend& backend;
  const Snapshot& snapshot;
  size_t worker;
  Interrupt interrupt;
};

absl::Status Answer(const Desk& desk, const v1::FindPathRequest& request,
                    v1::FindPathResponse& response);
absl::Status Answer(const Desk& desk, const v1::CheckPathRequest& request,
                    v1::CheckPathResponse& response);
absl::Status Answer(const Desk& desk, const v1::GetCostMatrixRequest& request,
                    v1::GetCostMatrixResponse& response);
absl::Status Answer(const Desk& desk, const v1::GetReachableRequest& request,
                    v1::GetReachableResponse& response);
absl::Status Answer(const Desk& desk, const v1::GetFlowFieldRequest& request,
                    v1::GetFlowFieldResponse& response);

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_ANSWER_H_
