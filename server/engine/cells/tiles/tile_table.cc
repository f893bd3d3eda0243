#include "server/engine/cells/tiles/tile_table.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"

namespace pathfinder {
namespace {

// In a search's expansions.
constexpr int64_t kWorkToReadATile = 64;
constexpr int64_t kWorkToBuildATile = 2048;

bool HoldsLink(const Grid& grid, Cell tile) {
  const Box box = TileLattice::BoxOf(tile);
  const auto is_here = [&](const Links::Arc& arc) { return box.Contains(CellOf(arc.here)); };
  return std::ranges::any_of(grid.links().InRowsOf(box, Way::kForward), is_here) ||
         std::ranges::any_of(grid.links().InRowsOf(box, Way::kBackward), is_here);
}

TileMatrix BuildMatrix(GridView& view, const TileGround& ground, RowMemory& memory) {
  if (!view.work().Spend(kWorkToBuildATile)) return {};
  return {ground, view, memory};
}

}  // namespace

TileTable::TileTable(GridView& view)
    : lattice_(view.grid().bounds()), edited_(lattice_.tile_count(), 1, view.grid().meter()) {
  // Enough for open ground, solid rock and a tile set's recurring rooms.
  constexpr size_t kMaxGroundsToRemember = 4096;
  auto original = std::make_shared<Original>();
  original->matrices.resize(lattice_.tile_count());
  original->charge = MemoryCharge(view.grid().meter(), BytesOf(original->matrices));
  RowMemory memory = RowMemory::ForTable(view.grid().meter());
  absl::flat_hash_map<TileGround, uint32_t> first_with_ground;
  lattice_.ForEachTileOver(view.grid().bounds(), [&](Cell tile) {
    if (!view.work().Spend(kWorkToReadATile) || HoldsLink(view.grid(), tile)) return;
    const TileGround ground(view, tile);
    TileMatrix& matrix = original->matrices[lattice_.IndexOf(tile)];
    if (const auto alike = first_with_ground.find(ground); alike != first_with_ground.end()) {
      matrix = original->matrices[alike->second];
      return;
    }
    matrix = BuildMatrix(view, ground, memory);
    original->matrix_bytes += matrix.bytes();
    if (first_with_ground.size() == kMaxGroundsToRemember) first_with_ground.clear();
    first_with_ground.emplace(ground, lattice_.IndexOf(tile));
  });
  original_ = std::move(original);
}

TileTable TileTable::Without(std::span<const Box> positions) const {
  TileTable table = *this;
  for (const Box& box : positions) {
    lattice_.ForEachTileOver(box, [&](Cell tile) {
      if (!table[lattice_.IndexOf(tile)].exists()) return;
      table.Replace(lattice_.IndexOf(tile), {});
      ++table.outdated_;
    });
  }
  return table;
}

TileTable TileTable::Mended(GridView& view, std::span<const Box> positions) const {
  TileTable table = *this;
  RowMemory memory = RowMemory::OnHeap(view.grid().meter());
  absl::flat_hash_set<uint32_t> done;
  for (const Box& box : positions) {
    lattice_.ForEachTileOver(box, [&](Cell tile) {
      if (!view.work().Spend() || !done.insert(lattice_.IndexOf(tile)).second) return;
      table.Replace(lattice_.IndexOf(tile), HoldsLink(view.grid(), tile)
                                                ? TileMatrix()
                                                : BuildMatrix(view, {view, tile}, memory));
    });
  }
  return table;
}

size_t TileTable::BytesSharedWith(const TileTable& other) const {
  if (original_ != other.original_) return 0;
  size_t shared = original_->charge.bytes() + original_->matrix_bytes +
                  edited_.BytesSharedWith(other.edited_) + edited_matrix_bytes_;
  edited_.ForEachDifference(other.edited_, [&](size_t index) {
    if (const TileMatrix* mine = edited_.Find(index)) shared -= mine->bytes();
  });
  return shared;
}

void TileTable::Replace(uint32_t index, TileMatrix matrix) {
  const TileMatrix none;
  TileMatrix& edited = *edited_.Own(index, &none);
  edited_matrix_bytes_ = edited_matrix_bytes_ - edited.bytes() + matrix.bytes();
  edited = std::move(matrix);
}

}  // namespace pathfinder
