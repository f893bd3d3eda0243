// TileKernels::bound_by_distance and bound_by_landmarks.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_TILES_BOUND_KERNEL_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_TILES_BOUND_KERNEL_H_

#include <algorithm>

#include "server/engine/cells/tiles/kernels.h"
#include "server/engine/cells/tiles/vectors.h"

namespace pathfinder::tile_kernels {

template <typename Vectors>
[[gnu::always_inline]] inline void BoundByDistance(const Side& side, const Metric& steps,
                                                   const Box& goals, SideValues& bounds) {
  using Doubles = typename Vectors::Doubles;
  const bool is_level = side.step.y == 0;
  const Cell corner = is_level ? side.corner : Cell{side.corner.y, side.corner.x};
  const Box box = is_level ? goals : goals.Transposed();
  const double step = side.step.x + side.step.y;
  const Doubles across =
      Doubles{} + 1.0 * std::max(std::max(box.top - corner.y, corner.y + 1 - box.bottom), 0);
  Doubles at = {};
  for (int lane = 0; lane < Vectors::kLanes; ++lane) at[lane] = lane;
  at = at * step + 1.0 * corner.x;
  for (int lane = 0; lane < kSideLanes; lane += Vectors::kLanes, at += step * Vectors::kLanes) {
    const Doubles before = 1.0 * box.left - at;
    const Doubles past = at - (box.right - 1.0);
    Doubles along = before > past ? before : past;
    along = along > 0 ? along : 0;
    const Doubles least = along < across ? along : across;
    const Doubles most = along > across ? along : across;
    reinterpret_cast<Doubles&>(bounds[lane]) =
        (most - least) * steps.straight + least * steps.diagonal;
  }
}

// The greater of each pair of neighbours in `a`, and then in `b`.
[[gnu::always_inline]] inline FourFloats MaxOfPairs(FourFloats a, FourFloats b) {
  const FourFloats even = __builtin_shufflevector(a, b, 0, 2, 4, 6);
  const FourFloats odd = __builtin_shufflevector(a, b, 1, 3, 5, 7);
  return even > odd ? even : odd;
}

// LandmarkBound::From, short of its last two steps, which are quicker for four rows together.
template <typename Vectors>
[[gnu::always_inline]] inline FourFloats FourBoundsFrom(const Landmarks::Row& row,
                                                        const LandmarkBound& goals) {
  using Ints = typename Vectors::Ints;
  using Floats = typename Vectors::Floats;
  Floats most = {};
  for (int part = 0; part < Landmarks::kLanes / (2 * Vectors::kLanes); ++part) {
    const Ints values = reinterpret_cast<const Ints*>(&row)[part];
    const auto toward =
        reinterpret_cast<Floats>(reinterpret_cast<const Ints*>(&goals.low())[part] - values);
    const auto away =
        reinterpret_cast<Floats>(reinterpret_cast<const Ints*>(&goals.high())[part] + values);
    const Floats greater = toward > away ? toward : away;
    most = part == 0 ? greater : most > greater ? most : greater;
  }
  if constexpr (sizeof(Floats) == sizeof(FourFloats)) {
    return most;
  } else {
    const FourFloats first = __builtin_shufflevector(most, most, 0, 1, 2, 3);
    const FourFloats second = __builtin_shufflevector(most, most, 4, 5, 6, 7);
    return first > second ? first : second;
  }
}

template <typename Vectors>
[[gnu::always_inline]] inline void BoundByLandmarks(const SideGround& ground,
                                                    const LandmarkBound& goals, double unit,
                                                    double end_term, SideValues& bounds) {
  using Doubles = typename Vectors::Doubles;
  using HalfInts = typename Vectors::HalfInts;
  FourInts units[kSideLanes / 4];
  for (int quarter = 0; quarter < kSideLanes / 4; ++quarter) {
    FourFloats most[4];
    for (int i = 0; i < 4; ++i)
      most[i] = FourBoundsFrom<Vectors>(*ground.rows[4 * quarter + i], goals);
    units[quarter] = reinterpret_cast<FourInts>(
                         MaxOfPairs(MaxOfPairs(most[0], most[1]), MaxOfPairs(most[2], most[3]))) -
                     LandmarkBound::kBias;
  }
  for (int part = 0; part < kSideLanes / Vectors::kLanes; ++part) {
    Doubles& bound = reinterpret_cast<Doubles*>(bounds.data())[part];
    const Doubles offer =
        __builtin_convertvector(reinterpret_cast<HalfInts*>(units)[part], Doubles) * unit +
        (end_term - reinterpret_cast<const Doubles*>(ground.end_terms.data())[part]);
    bound = offer > bound ? offer : bound;
  }
}

}  // namespace pathfinder::tile_kernels

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_TILES_BOUND_KERNEL_H_
