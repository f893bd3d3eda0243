// The cheapest ways across one tile, between the cells of its border.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_TILES_TILE_MATRIX_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_TILES_TILE_MATRIX_H_

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <utility>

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

// A cheapest way between two cells of a tile. Borrows from its matrix.
struct TileWay {
  using Arrivals = std::array<uint64_t, TileFloods::kWords>;

  // Calls `visit` with each cell where the way turns, last first, and then with its start.
  template <typename Visitor>
  void TraceBack(Visitor visit) const {
    uint32_t later = kNoDirection;
    for (Cell cell = end; cell != start; cell = cell - kDirections[later]) {
      const uint32_t position = cell.y * kTileSpan + cell.x;
      const uint32_t direction = (*arrivals)[position / TileFloods::kCellsPerWord] >>
                                     (3 * (position % TileFloods::kCellsPerWord)) &
                                 7;
      if (std::exchange(later, direction) != direction && cell != end) visit(corner + cell);
    }
    visit(corner + start);
  }

  const Arrivals* arrivals;
  Cell corner;
  Cell start;  // From the corner, as is `end`.
  Cell end;
};

// Border cells are numbered by side and lane. A copy shares the rows. Immutable.
class TileMatrix {
 public:
  // No matrix: the tile is searched cell by cell.
  TileMatrix() = default;

  TileMatrix(const TileGround& ground, const GridView& view, RowMemory& memory,
             const TileKernels& kernels = TileKernels::Available().front());

  bool exists() const { return rows_ != nullptr; }

  // A bit for each lane of that side where a step within the tile starts or ends. Only those have
  // a row.
  uint32_t SourcesOn(int side) const {
    return static_cast<uint16_t>(sources_ >> (side * kSideLanes));
  }

  // The row of that side's first source. Those of the others follow it.
  const std::byte* FirstRowOn(int side) const {
    return rows_.get() + first_rows_[side] * row_bytes();
  }
  size_t row_bytes() const { return kBorderCells * (is_wide_ ? sizeof(double) : sizeof(int32_t)); }

  // Entries are int32_t, in multiples of unit(), unless they would not be exact. Then they are
  // double.
  bool is_wide() const { return is_wide_; }
  double unit() const { return unit_; }

  // From `start`, which is that source of `tile`, to `end`. Starts to load it.
  TileWay WayAcross(Cell tile, int source, Cell start, Cell end) const {
    const Arrivals& arrivals = reinterpret_cast<const Arrivals*>(
        rows_.get() + std::popcount(sources_) * row_bytes())[RankOf(source)];
    for (const size_t word : {size_t{0}, arrivals.size() / 2, arrivals.size() - 1})
      __builtin_prefetch(&arrivals[word]);
    const Cell corner = tile * kTileStride;
    return {&arrivals, corner, start - corner, end - corner};
  }

  size_t bytes() const {
    return exists() ? std::popcount(sources_) * (row_bytes() + sizeof(Arrivals)) +
                          RowMemory::kOverheadBytes
                    : 0;
  }

 private:
  using Arrivals = TileWay::Arrivals;

  int RankOf(int source) const { return std::popcount(sources_ & ((uint64_t{1} << source) - 1)); }

  std::shared_ptr<const std::byte> rows_;  // Each source's entries, and then each one's Arrivals.
  uint64_t sources_ = 0;
  double unit_ = 1;
  std::array<uint8_t, 4> first_rows_{};
  bool is_wide_ = false;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_TILES_TILE_MATRIX_H_
