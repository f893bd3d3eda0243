// What square grids support, and how they are stored.

#include "server/base/status_macros.h"
#include "server/engine/core/records/fields.h"
#include "server/engine/core/records/format_1.h"
#include "server/engine/core/records/records.h"
#include "server/engine/grid/grid_map.h"

namespace pathfinder {
namespace {

struct StoredGrid {
  GridHeader header;
  absl::string_view cells;
};

void TaggedFields(auto& field, StoredGrid& grid) {
  field(1, grid.header.width);
  field(2, grid.header.height);
  field(3, grid.header.frame);
  field(4, grid.header.movement);
  field(5, grid.cells);
}

void Format1Fields(auto& io, StoredGrid& grid) {
  io(grid.header.width, grid.header.height, grid.header.frame, grid.header.movement, grid.cells);
}

absl::StatusOr<MapHandle> DecodeGrid(absl::string_view fields,
                                     const std::shared_ptr<MemoryMeter>& meter) {
  StoredGrid grid;
  RETURN_IF_ERROR(tagged::Reader::Read(fields, grid));
  return GridMap::Create(std::move(grid.header), grid.cells, meter);
}

absl::StatusOr<MapHandle> DecodeFormat1Grid(absl::string_view fields,
                                            const std::shared_ptr<MemoryMeter>& meter) {
  StoredGrid grid;
  if (!format_1::Read(fields, grid)) return DamagedRecord("it is not a whole grid");
  return GridMap::Create(std::move(grid.header), grid.cells, meter);
}

}  // namespace

constinit const MapKind kGridKind = {
    .name = "grid",
    .stored_as = 1,
    .options = {Option::kDiagonals, Option::kStraightCost, Option::kDiagonalCost,
                Option::kTerrainRules, Option::kAgentSize, Option::kAgentRadius, Option::kAvoid,
                Option::kManyGoals, Option::kTurnsForm, Option::kSmoothForm, Option::kPlainAStar,
                Option::kGoalRadius, Option::kSnapRadius, Option::kMaxCost, Option::kAllowPartial,
                Option::kMaxExpansions},
    .decode = DecodeGrid,
    .decode_format_1 = DecodeFormat1Grid,
};

EncodedMap GridMap::Encode() const {
  const std::string cells = grid_->Cells();
  const StoredGrid stored = {grid_->header(), cells};
  format_1::Digest digest;
  digest(kGridKind.stored_as, stored);
  EncodedMap encoded = {MapRecordHeader(kGridKind), digest.Finish()};
  tagged::Writer(encoded.bytes).Fields(stored);
  return encoded;
}

}  // namespace pathfinder
