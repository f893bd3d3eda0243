// How a map of cells is stored.

#include <algorithm>

#include "server/base/status_macros.h"
#include "server/engine/cells/grid_map.h"
#include "server/engine/core/records/fields.h"
#include "server/engine/core/records/format_1.h"
#include "server/engine/core/records/records.h"

namespace pathfinder {
namespace {

// What format 1 lacked.
struct WorldFields {
  uint32_t extra_levels = 0;
  absl::string_view barred;
  std::vector<Link> links;
  uint32_t tiling = 0;
};

struct StoredGrid {
  GridHeader header;
  absl::string_view cells;
  WorldFields world;
};

void TaggedFields(auto& field, WorldFields& world) {
  field(6, world.extra_levels);
  field(7, world.barred);
  field(8, world.links);
  field(9, world.tiling);
}

void TaggedFields(auto& field, StoredGrid& grid) {
  field(1, grid.header.width);
  field(2, grid.header.height);
  field(3, grid.header.frame);
  field(4, grid.header.movement);
  field(5, grid.cells);
  TaggedFields(field, grid.world);
  field(10, grid.header.prepared_movements);
}

void Format1Fields(auto& io, StoredGrid& grid) {
  io(grid.header.width, grid.header.height, grid.header.frame, grid.header.movement, grid.cells);
}

// A grid that format 1 could hold keeps the digest that it had there.
std::string DigestOf(const MapKind& kind, const StoredGrid& grid) {
  format_1::Digest digest;
  digest(kind.stored_as, grid);
  std::string additions;
  tagged::Writer writer(additions);
  writer(1, grid.header.frame.y_scale);
  writer.Fields(grid.world);
  writer(10, grid.header.prepared_movements);
  if (!additions.empty()) digest(additions);
  return digest.Finish();
}

}  // namespace

absl::StatusOr<MapHandle> GridMap::Decode(std::span<const Tiling* const> tilings,
                                          absl::string_view fields,
                                          const std::shared_ptr<MemoryMeter>& meter) {
  StoredGrid grid;
  RETURN_IF_ERROR(tagged::Reader::Read(fields, grid));
  const auto tiling = std::ranges::find(tilings, grid.world.tiling, &Tiling::stored_as);
  if (tiling == tilings.end())
    return NewerRecord(absl::StrCat("a layout, number ", grid.world.tiling, ","));
  grid.header.levels = grid.world.extra_levels + 1;
  return Create(
      **tiling,
      {std::move(grid.header), grid.cells, grid.world.barred, std::move(grid.world.links)}, meter);
}

absl::StatusOr<MapHandle> GridMap::DecodeFormat1(const Tiling& tiling, absl::string_view fields,
                                                 const std::shared_ptr<MemoryMeter>& meter) {
  StoredGrid grid;
  if (!format_1::Read(fields, grid)) return DamagedRecord("it is not a whole grid");
  return Create(tiling, {std::move(grid.header), grid.cells}, meter);
}

EncodedMap GridMap::Encode() const {
  const std::string cells = grid_->Cells();
  const std::string barred = grid_->Barred();
  const StoredGrid stored = {
      grid_->header(),
      cells,
      {grid_->header().levels - 1, barred, grid_->LinkList(), grid_->tiling().stored_as()}};
  EncodedMap encoded = {MapRecordHeader(kind()), DigestOf(kind(), stored)};
  encoded.bytes.reserve(cells.size() + barred.size() + 1024);
  tagged::Writer(encoded.bytes).Fields(stored);
  return encoded;
}

}  // namespace pathfinder
