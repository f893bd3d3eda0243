// Declared here because FindPaths asks it too.

#ifndef PATHFINDER_SERVER_RPC_PATHS_FIND_PATH_H_
#define PATHFINDER_SERVER_RPC_PATHS_FIND_PATH_H_

#include "server/rpc/paths/question.h"

namespace pathfinder::rpc {

struct FindPathRpc {
  using Request = v1::FindPathRequest;
  using Response = v1::FindPathResponse;
  static constexpr char kName[] = "FindPath";

  static ListLimits Limits();
  static absl::StatusOr<PathRequest> Decode(const Request& request);
  static absl::StatusOr<PathAnswer> Ask(const QuestionContext& question, const QueryContext& query,
                                        const PathRequest& request);
  static void Encode(PathAnswer answer, Response& proto);
};

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_PATHS_FIND_PATH_H_
