// Maps, edits and shapes as the bytes that a store holds. docs/storage.md describes them.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_RECORDS_RECORDS_H_
#define PATHFINDER_SERVER_ENGINE_CORE_RECORDS_RECORDS_H_

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "server/engine/core/edit.h"
#include "server/engine/core/map_kind.h"
#include "server/engine/core/map_shape.h"

namespace pathfinder {

// The start of a record, to which a kind's Map::Encode appends its tagged fields.
std::string MapRecordHeader(const MapKind& kind);

std::string EncodeEdits(std::span<const Edit> edits);
std::string EncodeShape(const MapShape& shape);

// These two read format 1 as well. DATA_LOSS if the record is damaged, and FAILED_PRECONDITION if
// it has anything that this release does not know.
absl::StatusOr<MapHandle> DecodeMap(absl::string_view record, MapKinds kinds,
                                    const std::shared_ptr<MemoryMeter>& meter);
absl::StatusOr<std::vector<Edit>> DecodeEdits(absl::string_view record);

// As much as this release knows, so that a map which it cannot load is still listed.
MapShape DecodeShape(absl::string_view bytes);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_RECORDS_RECORDS_H_
