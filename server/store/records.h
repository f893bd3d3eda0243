// The bytes that a store holds for a snapshot and for a list of edits: format 1, which
// docs/storage.md describes. Content IDs are digests of these bytes, so they can never change.

#ifndef PATHFINDER_SERVER_STORE_RECORDS_H_
#define PATHFINDER_SERVER_STORE_RECORDS_H_

#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "server/map/graph.h"
#include "server/map/grid.h"

namespace pathfinder {

using GridOrGraph = std::variant<std::shared_ptr<const Grid>, std::shared_ptr<const Graph>>;

struct EncodedSnapshot {
  std::string digest;  // 32 hexadecimal digits.
  std::string record;  // Compressed and checksummed.
};

EncodedSnapshot EncodeSnapshot(const GridOrGraph& map);
std::string EncodeEdits(std::span<const Edit> edits);

// DATA_LOSS if the record is damaged.
absl::StatusOr<GridOrGraph> DecodeSnapshot(absl::string_view record,
                                           const std::shared_ptr<MemoryMeter>& meter);
absl::StatusOr<std::vector<Edit>> DecodeEdits(absl::string_view record);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_STORE_RECORDS_H_
