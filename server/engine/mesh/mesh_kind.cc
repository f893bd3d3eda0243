// What meshes support, and how they are stored.

#include <utility>

#include "server/base/status_macros.h"
#include "server/engine/core/records/fields.h"
#include "server/engine/core/records/format_1.h"
#include "server/engine/core/records/records.h"
#include "server/engine/core/records/tagged.h"
#include "server/engine/mesh/mesh_map.h"

namespace pathfinder {

void TaggedFields(auto& field, MeshData& data) {
  field(1, data.x);
  field(2, data.y);
  field(3, data.z);
  field(4, data.corners);
  field(5, data.corner_counts);
  field(6, data.terrain);
  field(7, data.links);
  field(8, data.movement);
  field(9, data.z_is_up);
  field(10, data.snap_height);
  field(11, data.obstacles);
}

namespace {

absl::StatusOr<MapHandle> DecodeMesh(absl::string_view fields,
                                     const std::shared_ptr<MemoryMeter>& meter) {
  MeshData data;
  RETURN_IF_ERROR(tagged::Reader::Read(fields, data));
  return MeshMap::Create(std::move(data), meter);
}

}  // namespace

constinit const MapKind kMeshKind = {
    .name = "mesh",
    .stored_as = 4,
    .options = {Option::kTerrainRules, Option::kManyGoals, Option::kTurnsForm, Option::kSmoothForm,
                Option::kPlainAStar, Option::kSnapRadius, Option::kMaxCost, Option::kAllowPartial,
                Option::kMaxExpansions, Option::kSnapReachable, Option::kStepByStep},
    .decode = DecodeMesh,
};

EncodedMap MeshMap::Encode() const {
  std::string bytes = MapRecordHeader(kMeshKind);
  bytes.reserve(weight());
  tagged::Writer(bytes).Fields(Data());
  // A field that a map does not use is left out of the record, and so out of the digest too.
  format_1::Digest digest;
  digest(bytes);
  return {std::move(bytes), digest.Finish()};
}

}  // namespace pathfinder
