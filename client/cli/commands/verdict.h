// What an answer comes to, in a line or two.

#ifndef PATHFINDER_CLIENT_CLI_COMMANDS_VERDICT_H_
#define PATHFINDER_CLIENT_CLI_COMMANDS_VERDICT_H_

#include <string>

#include "client/cli/core/command.h"

namespace pathfinder::cli {

struct Verdict {
  Exit exit = Exit::kYes;
  std::string text;
};

Verdict Judge(const v1::FindPathRequest& request, const v1::FindPathResponse& response);
Verdict Judge(const v1::CheckPathRequest& request, const v1::CheckPathResponse& response);
Verdict Judge(const v1::GetReachableRequest& request, const v1::GetReachableResponse& response);
Verdict Judge(const v1::GetCostMatrixResponse& response);
Verdict Judge(const v1::GetFlowFieldResponse& response);
Verdict Judge(const v1::GetRandomPlacesResponse& response);
Verdict Judge(const v1::PlanFleetResponse& response);       // In fleet.cc.
Verdict Judge(const v1::FindGroupPathsResponse& response);  // In group.cc.

// Tells a path on a geographic graph without downloading the graph.
bool IsGeographic(const v1::Path& path);

inline Exit Report(const Session& session, const google::protobuf::Message& response,
                   const Verdict& verdict) {
  Print(session, response, verdict.text);
  return verdict.exit;
}

}  // namespace pathfinder::cli

#endif  // PATHFINDER_CLIENT_CLI_COMMANDS_VERDICT_H_
