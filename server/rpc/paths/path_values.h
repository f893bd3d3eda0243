// The values that the questions with paths share. Each ToProto fills a message that is empty.

#ifndef PATHFINDER_SERVER_RPC_PATHS_PATH_VALUES_H_
#define PATHFINDER_SERVER_RPC_PATHS_PATH_VALUES_H_

#include "absl/status/statusor.h"
#include "pathfinder/v1/path_service.pb.h"
#include "server/engine/core/questions/path.h"

namespace pathfinder::rpc {

absl::StatusOr<PathForm> FormFromProto(v1::PathForm form);

v1::Outcome OutcomeToProto(Outcome outcome);
void ToProto(Path path, v1::Path& proto);
void ToProto(PathAnswer answer, v1::FindPathResponse& proto);

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_PATHS_PATH_VALUES_H_
