// TileKernels::flood.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_TILES_FLOOD_KERNEL_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_TILES_FLOOD_KERNEL_H_

#include <algorithm>

#include "server/engine/cells/tiles/kernels.h"
#include "server/engine/cells/tiles/vectors.h"
#include "server/engine/cells/values/directions.h"

namespace pathfinder::tile_kernels {

constexpr int OffsetInTile(int direction) {
  return kDirections[direction].y * kTileSpan + kDirections[direction].x;
}

// Returns whether any flood's cost fell.
template <typename Vectors>
[[gnu::always_inline]] inline bool PullCosts(const TileSteps& steps, int cell, TileFloods& floods) {
  using Doubles = typename Vectors::Doubles;
  auto* const row = &floods.costs[TileFloods::kPadding + cell];
  Doubles fell = {};
  for (int part = 0; part < TileFloods::kLanes / Vectors::kLanes; ++part) {
    Doubles& cost = reinterpret_cast<Doubles*>(row->data())[part];
    Doubles least = cost;
    for (int direction = 0; direction < 8; ++direction) {
      const Doubles offer = reinterpret_cast<Doubles*>(row[-OffsetInTile(direction)].data())[part] +
                            steps[cell][direction];
      least = offer < least ? offer : least;
    }
    fell = least < cost ? Doubles{} + 1 : fell;
    cost = least;
  }
  double sum = 0;
  for (int lane = 0; lane < Vectors::kLanes; ++lane) sum += fell[lane];
  return sum > 0;
}

template <typename Vectors>
[[gnu::always_inline]] inline void NoteArrivals(const TileSteps& steps, int cell,
                                                TileFloods& floods) {
  using Doubles = typename Vectors::Doubles;
  using Words = typename Vectors::Words;
  const auto* const row = &floods.costs[TileFloods::kPadding + cell];
  for (int part = 0; part < TileFloods::kLanes / Vectors::kLanes; ++part) {
    const Doubles cost = reinterpret_cast<const Doubles*>(row->data())[part];
    Words arrival = {};
    // The last to tie wins, so that a walk over even ground is diagonal first and then straight.
    for (const int direction : {1, 3, 5, 7, 0, 2, 4, 6}) {
      const Doubles offer =
          reinterpret_cast<const Doubles*>(row[-OffsetInTile(direction)].data())[part] +
          steps[cell][direction];
      arrival = offer == cost ? Words{} + direction : arrival;
    }
    reinterpret_cast<Words*>(floods.arrivals[cell / TileFloods::kCellsPerWord].data())[part] |=
        arrival << (3 * (cell % TileFloods::kCellsPerWord));
  }
}

// No queue could order all the lanes, so this sweeps the tile from each corner in turn until
// nothing falls.
template <typename Vectors>
[[gnu::always_inline]] inline void FloodTile(const TileSteps& steps, TileFloods& floods) {
  std::array<bool, kTileCells> enterable;
  for (int cell = 0; cell < kTileCells; ++cell)
    enterable[cell] = std::ranges::min(steps[cell]) != kInfinity;
  std::array<bool, kTileCells + 2 * TileFloods::kPadding> padded_stale;
  padded_stale.fill(true);
  bool* const stale = &padded_stale[TileFloods::kPadding];

  for (int sweep = 0, falls = 1; falls > 0; ++sweep) {
    falls = 0;
    for (int row = 0; row < kTileSpan; ++row) {
      for (int column = 0; column < kTileSpan; ++column) {
        const int cell = ((sweep & 1) != 0 ? kTileStride - row : row) * kTileSpan +
                         (((sweep + 1) & 2) != 0 ? kTileStride - column : column);
        if (!stale[cell] || !enterable[cell]) continue;
        if (PullCosts<Vectors>(steps, cell, floods)) {
          ++falls;
          for (const int above : {-kTileSpan, 0, kTileSpan})
            std::fill_n(stale + cell + above - 1, 3, true);
        }
        stale[cell] = false;
      }
    }
  }
  floods.arrivals = {};
  for (int cell = 0; cell < kTileCells; ++cell) {
    if (enterable[cell]) NoteArrivals<Vectors>(steps, cell, floods);
  }
}

}  // namespace pathfinder::tile_kernels

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_TILES_FLOOD_KERNEL_H_
