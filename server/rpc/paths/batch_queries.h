// A batch's queries, read just far enough to tell what each asks and of which map.

#ifndef PATHFINDER_SERVER_RPC_PATHS_BATCH_QUERIES_H_
#define PATHFINDER_SERVER_RPC_PATHS_BATCH_QUERIES_H_

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "google/protobuf/repeated_field.h"
#include "server/rpc/paths/questions.h"

namespace pathfinder::rpc {

struct BatchQuery {
  const Question* question = nullptr;  // Null if it asks none that this server knows.
  int field = 0;                       // The question's, in v1.Query and in v1.Answer.
  absl::string_view request;
  absl::string_view map_id;
  uint64_t min_version = 0;
};

struct BatchQueries {
  google::protobuf::RepeatedPtrField<std::string> bytes;  // What the queries' views look into.
  std::vector<BatchQuery> queries;
  std::optional<std::chrono::nanoseconds> time_limit;
  v1::BatchRequest for_all;  // Only its `avoid`, `avoid_edges` and `penalties`.
};

// Each fails only if the whole call does.
absl::Status ReadBatch(absl::string_view bytes, BatchQueries& batch);
absl::Status ReadFindPaths(absl::string_view bytes, BatchQueries& batch);

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_PATHS_BATCH_QUERIES_H_
