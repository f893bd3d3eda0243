// The loops over a tile that run in vectors, for each instruction set. All give the same bits.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_TILES_KERNELS_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_TILES_KERNELS_H_

#include <array>
#include <cstdint>
#include <span>

#include "server/engine/cells/tiles/lattice.h"
#include "server/engine/cells/values/metric.h"
#include "server/engine/core/search/landmarks.h"

namespace pathfinder {

// A number for each cell of a side.
struct alignas(32) SideValues : std::array<double, kSideLanes> {};

// What a search knows of the cells of one side.
struct SideLabels {
  SideValues costs;
  SideValues remaining;  // The heuristic.
  SideValues
      keys;  // The sum of those two if the cost has fallen since it was expanded, or infinity.
  std::array<int64_t, kSideLanes> parents;
};

// What the heuristic needs to know of the cells of one side.
struct SideGround {
  std::array<const Landmarks::Row*, kSideLanes> rows;
  SideValues end_terms;
};

// A border cell that a search leaves across a tile.
struct Departure {
  const void* row;  // Of the tile's matrix: an entry for each border cell.
  double cost;
  int64_t name;  // Becomes the parent of the cells that it improves.
};

// For each of a tile's cells, row by row, the cost of entering it in each direction, or infinity.
using TileSteps = std::array<std::array<double, 8>, kTileCells>;

// Several floods of one tile, a lane each.
struct TileFloods {
  static constexpr int kLanes = 16;

  // The direction of a cheapest arrival at each cell, in three bits.
  static constexpr int kCellsPerWord = 21;
  static constexpr int kWords = (kTileCells + kCellsPerWord - 1) / kCellsPerWord;

  // Rows before and after the tile's, so that every cell has eight neighbours to read.
  static constexpr int kPadding = kTileSpan + 1;

  alignas(64) std::array<std::array<double, kLanes>, kTileCells + 2 * kPadding> costs;
  alignas(64) std::array<std::array<uint64_t, kLanes>, kWords> arrivals;
};

struct TileKernels {
  // Lowers the labels of a tile's four sides, but for any that is null, by each departure's cost
  // plus its entries times `unit`. Returns a bit for each border cell that it lowered. The
  // departures are all from one side.
  using Relax = uint64_t (*)(std::span<const Departure> departures, double unit,
                             const std::array<SideLabels*, 4>& sides);

  // Those that this processor can run, the fastest first. The last needs only SSE2 or NEON.
  static std::span<const TileKernels> Available();

  // A narrow entry is less than this, or else kNoNarrowWay. So sums of two need no more bits.
  static constexpr int32_t kNarrowLimit = 1 << 29;
  static constexpr int32_t kNoNarrowWay = 1 << 30;

  Relax relax_narrow;  // Entries are int32_t.
  Relax relax_wide;    // Entries are double, and infinity for no way.

  // Writes Metric::ToBox for each cell of a side.
  void (*bound_by_distance)(const Side& side, const Metric& steps, const Box& goals,
                            SideValues& bounds);

  // Raises `bounds` to the landmarks' bound times `unit`, plus `end_term` less the cell's own.
  void (*bound_by_landmarks)(const SideGround& ground, const LandmarkBound& goals, double unit,
                             double end_term, SideValues& bounds);

  // Spreads `costs`, which are infinity but for a 0 at each flood's start, and sets `arrivals`.
  void (*flood)(const TileSteps& steps, TileFloods& floods);
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_TILES_KERNELS_H_
