// The two widths of vector that each kernel is built for.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_TILES_VECTORS_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_TILES_VECTORS_H_

#include <cstdint>

namespace pathfinder::tile_kernels {

// may_alias lets these be read in place of an array's elements.
using FourInts [[gnu::vector_size(16), gnu::may_alias]] = int32_t;
using FourFloats [[gnu::vector_size(16), gnu::may_alias]] = float;

struct Vectors128 {
  static constexpr int kLanes = 2;
  using Doubles [[gnu::vector_size(16), gnu::may_alias]] = double;
  using Words [[gnu::vector_size(16), gnu::may_alias]] = int64_t;
  using Ints = FourInts;
  using Floats = FourFloats;
  using HalfInts [[gnu::vector_size(8), gnu::may_alias]] = int32_t;
};

struct Vectors256 {
  static constexpr int kLanes = 4;
  using Doubles [[gnu::vector_size(32), gnu::may_alias]] = double;
  using Words [[gnu::vector_size(32), gnu::may_alias]] = int64_t;
  using Ints [[gnu::vector_size(32), gnu::may_alias]] = int32_t;
  using Floats [[gnu::vector_size(32), gnu::may_alias]] = float;
  using HalfInts = FourInts;
};

}  // namespace pathfinder::tile_kernels

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_TILES_VECTORS_H_
