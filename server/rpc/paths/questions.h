// The questions, which a call may ask alone or in a batch. Each is in the file named after it.

#ifndef PATHFINDER_SERVER_RPC_PATHS_QUESTIONS_H_
#define PATHFINDER_SERVER_RPC_PATHS_QUESTIONS_H_

#include <array>
#include <cstddef>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "pathfinder/v1/path_service.pb.h"
#include "server/catalog/cache/snapshot.h"
#include "server/rpc/jobs/backend.h"
#include "server/rpc/jobs/call_job.h"
#include "server/rpc/transport/call.h"

namespace pathfinder::rpc {

// Borrowed for the length of one question.
struct QuestionContext {
  Backend& backend;
  const Snapshot& snapshot;
  size_t worker;  // Of no use to a question that takes turns, whose workers come and go.
  Interrupt interrupt;
  ReserveReply reserve_reply;
  const CallJob& job;
};

struct Question {
  const google::protobuf::Descriptor* (*request_type)();
  Method (*method)(Backend& backend);
  // From a request's bytes to its response's, with what `batch` has for all queries added.
  absl::StatusOr<std::string> (*answer)(const QuestionContext& context, absl::string_view request,
                                        const v1::BatchRequest& batch);
  bool takes_turns;  // It may run for seconds, and so is answered as LongWork.
};

extern const Question kFindPath;
extern const Question kCheckPath;
extern const Question kGetCostMatrix;
extern const Question kGetReachable;
extern const Question kGetFlowField;
extern const Question kGetRandomPlaces;
extern const Question kPlanFleet;
extern const Question kFindGroupPaths;

inline constexpr std::array kQuestions = {&kFindPath,     &kCheckPath,     &kGetCostMatrix,
                                          &kGetReachable, &kGetFlowField,  &kGetRandomPlaces,
                                          &kPlanFleet,    &kFindGroupPaths};

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_PATHS_QUESTIONS_H_
