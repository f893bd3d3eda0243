// The cheapest ways across one tile, between the cells of its border.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_TILES_TILE_MATRIX_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_TILES_TILE_MATRIX_H_

#include <array>
#include <bit>
#include <cstdint>
#include <memory>

#include "server/engine/cells/spaces/grid_view.h"
#include "server/engine/cells/tiles/kernels.h"
#include "server/engine/cells/tiles/lattice.h"
#include "server/engine/cells/tiles/row_memory.h"
#include "server/engine/cells/values/directions.h"

namespace pathfinder {

// All that a matrix depends on, so that tiles which are alike can share one.
struct TileGround {
  TileGround(GridView& view, Cell tile);

  friend bool operator==(const TileGround&, const TileGround&) = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const TileGround& ground) {
    hash = Hash::combine_contiguous(std::move(hash), ground.moves.data(), kTileCells);
    return Hash::combine_contiguous(std::move(hash), ground.terrains.data(), kTileCells);
  }

  std::array<uint8_t, kTileCells> moves{};     // Those that stay in the tile.
  std::array<uint8_t, kTileCells> terrains{};  // 0 where the agent cannot stand.
  bool is_odd;                                 // Decides which way its sides run.
};

// Border cells are numbered by side and lane. A copy shares the rows. Immutable.
class TileMatrix {
 public:
  // No matrix: the tile is searched cell by cell.
  TileMatrix() = default;

  TileMatrix(const TileGround& ground, const GridView& view, RowMemory& memory,
             const TileKernels& kernels = TileKernels::Available().front());

  bool exists() const { return rows_ != nullptr; }

  // A bit for each lane of that side from which a step stays within the tile. Only those have a
  // row.
  uint32_t SourcesOn(int side) const {
    return static_cast<uint16_t>(sources_ >> (side * kSideLanes));
  }

  // Calls `visit` with each of those among `lanes`, and its row.
  template <typename Visitor>
  void ForEachRow(int side, uint32_t lanes, Visitor visit) const {
    const std::byte* row = rows_.get() + RankOf(side * kSideLanes) * row_bytes();
    for (uint32_t rest = SourcesOn(side); (rest & lanes) != 0;
         rest &= rest - 1, row += row_bytes()) {
      if ((rest & -rest & lanes) != 0) visit(std::countr_zero(rest), row);
    }
  }

  // Entries are int32_t, in multiples of unit(), unless they would not be exact. Then they are
  // double.
  bool is_wide() const { return is_wide_; }
  double unit() const { return unit_; }

  // Calls `visit` with each cell before `end` on the way from a source at `start`, last first.
  // Cells are given from the tile's corner.
  template <typename Visitor>
  void TraceBack(int source, Cell start, Cell end, Visitor visit) const {
    const Arrivals& arrivals = reinterpret_cast<const Arrivals*>(
        rows_.get() + std::popcount(sources_) * row_bytes())[RankOf(source)];
    for (Cell cell = end; cell != start; visit(cell)) {
      const uint32_t position = cell.y * kTileSpan + cell.x;
      cell = cell - kDirections[arrivals[position / TileFloods::kCellsPerWord] >>
                                    (3 * (position % TileFloods::kCellsPerWord)) &
                                7];
    }
  }

  size_t bytes() const {
    return exists() ? std::popcount(sources_) * (row_bytes() + sizeof(Arrivals)) +
                          RowMemory::kOverheadBytes
                    : 0;
  }

 private:
  using Arrivals = std::array<uint64_t, TileFloods::kWords>;

  size_t row_bytes() const { return kBorderCells * (is_wide_ ? sizeof(double) : sizeof(int32_t)); }
  int RankOf(int source) const { return std::popcount(sources_ & ((uint64_t{1} << source) - 1)); }

  std::shared_ptr<const std::byte> rows_;  // Each source's entries, and then each one's Arrivals.
  uint64_t sources_ = 0;
  double unit_ = 1;
  bool is_wide_ = false;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_TILES_TILE_MATRIX_H_
