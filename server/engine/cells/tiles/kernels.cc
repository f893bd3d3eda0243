#include "server/engine/cells/tiles/kernels.h"

#include <algorithm>
#include <bit>

#include "server/engine/cells/values/directions.h"

namespace pathfinder {
namespace {

// may_alias lets these be read in place of an array's elements.
struct Vectors128 {
  static constexpr int kLanes = 2;
  using Doubles [[gnu::vector_size(16), gnu::may_alias]] = double;
  using Words [[gnu::vector_size(16), gnu::may_alias]] = int64_t;
  using Ints [[gnu::vector_size(16), gnu::may_alias]] = int32_t;
};

struct Vectors256 {
  static constexpr int kLanes = 4;
  using Doubles [[gnu::vector_size(32), gnu::may_alias]] = double;
  using Words [[gnu::vector_size(32), gnu::may_alias]] = int64_t;
  using Ints [[gnu::vector_size(32), gnu::may_alias]] = int32_t;
};

// The best way to each border cell from some departures.
struct Offers {
  alignas(32) std::array<double, kBorderCells> costs;
  alignas(32) std::array<int64_t, kBorderCells> parents;
};

template <typename Vectors>
[[gnu::always_inline]] inline uint64_t TakeOffers(const Offers& offers,
                                                  const std::array<SideLabels*, 4>& sides) {
  using Doubles = typename Vectors::Doubles;
  using Words = typename Vectors::Words;
  Words bits = {};
  for (int lane = 0; lane < Vectors::kLanes; ++lane) bits[lane] = 1 << lane;
  Words lowered = {};
#pragma GCC unroll 32
  for (int cell = 0; cell < kBorderCells; cell += Vectors::kLanes) {
    auto& cost = reinterpret_cast<Doubles&>(sides[cell / kSideLanes]->costs[cell % kSideLanes]);
    auto& parent = reinterpret_cast<Words&>(sides[cell / kSideLanes]->parents[cell % kSideLanes]);
    const Doubles offer = reinterpret_cast<const Doubles&>(offers.costs[cell]);
    const Doubles before = cost;
    lowered |= offer < before ? bits << cell : Words{};
    parent = offer < before ? reinterpret_cast<const Words&>(offers.parents[cell]) : parent;
    cost = offer < before ? offer : before;
  }
  uint64_t all = 0;
  for (int lane = 0; lane < Vectors::kLanes; ++lane) all |= lowered[lane];
  return all;
}

template <typename Vectors>
[[gnu::always_inline]] inline uint64_t RelaxWide(std::span<const Departure> departures,
                                                 const std::array<SideLabels*, 4>& sides) {
  using Doubles = typename Vectors::Doubles;
  using Words = typename Vectors::Words;
  Offers offers;
  for (int part = 0; part < kBorderCells / Vectors::kLanes; ++part) {
    Doubles least = Doubles{} + kInfinity;
    Words parent = {};
    for (const Departure& departure : departures) {
      const Doubles offer = static_cast<const Doubles*>(departure.row)[part] + departure.cost;
      parent = offer < least ? Words{} + departure.name : parent;
      least = offer < least ? offer : least;
    }
    reinterpret_cast<Doubles*>(offers.costs.data())[part] = least;
    reinterpret_cast<Words*>(offers.parents.data())[part] = parent;
  }
  return TakeOffers<Vectors>(offers, sides);
}

// Compares departures in whole units beyond the cheapest. Any whose cost is not one waits for a
// later round.
template <typename Vectors>
[[gnu::always_inline]] inline uint64_t RelaxNarrow(std::span<const Departure> departures,
                                                   double unit,
                                                   const std::array<SideLabels*, 4>& sides) {
  using Doubles = typename Vectors::Doubles;
  using Ints = typename Vectors::Ints;
  constexpr int kParts = kBorderCells / (2 * Vectors::kLanes);
  uint64_t lowered = 0;
  for (uint32_t waiting = (1U << departures.size()) - 1; waiting != 0;) {
    double base = kInfinity;
    for (uint32_t rest = waiting; rest != 0; rest &= rest - 1)
      base = std::min(departures[std::countr_zero(rest)].cost, base);

    alignas(32) std::array<int32_t, kBorderCells> least;
    alignas(32) std::array<int32_t, kBorderCells> whose;
    least.fill(TileKernels::kNoNarrowWay);
    whose.fill(-1);
    for (uint32_t rest = waiting; rest != 0; rest &= rest - 1) {
      const Departure& departure = departures[std::countr_zero(rest)];
      const auto beyond = static_cast<int32_t>(
          std::min<double>((departure.cost - base) / unit, TileKernels::kNarrowLimit));
      if (base + beyond * unit != departure.cost) continue;
      waiting ^= rest & -rest;
      for (int part = 0; part < kParts; ++part) {
        const Ints offer = static_cast<const Ints*>(departure.row)[part] + beyond;
        Ints& best = reinterpret_cast<Ints*>(least.data())[part];
        Ints& name = reinterpret_cast<Ints*>(whose.data())[part];
        name = offer < best ? Ints{} + static_cast<int32_t>(departure.name - departures[0].name)
                            : name;
        best = offer < best ? offer : best;
      }
    }

    Offers offers;
    for (int cell = 0; cell < kBorderCells; ++cell) {
      offers.costs[cell] = least[cell];
      offers.parents[cell] = departures[0].name + whose[cell];
    }
    for (int part = 0; part < kBorderCells / Vectors::kLanes; ++part) {
      Doubles& cost = reinterpret_cast<Doubles*>(offers.costs.data())[part];
      cost = cost < double{TileKernels::kNoNarrowWay} ? cost * unit + base : Doubles{} + kInfinity;
    }
    lowered |= TakeOffers<Vectors>(offers, sides);
  }
  return lowered;
}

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

uint64_t RelaxNarrowPortably(std::span<const Departure> departures, double unit,
                             const std::array<SideLabels*, 4>& sides) {
  return RelaxNarrow<Vectors128>(departures, unit, sides);
}

uint64_t RelaxWidePortably(std::span<const Departure> departures, double /*unit*/,
                           const std::array<SideLabels*, 4>& sides) {
  return RelaxWide<Vectors128>(departures, sides);
}

void FloodPortably(const TileSteps& steps, TileFloods& floods) {
  FloodTile<Vectors128>(steps, floods);
}

constexpr TileKernels kPortableKernels = {RelaxNarrowPortably, RelaxWidePortably, FloodPortably};

#ifdef __x86_64__
[[gnu::target("avx2")]] uint64_t RelaxNarrowWithAvx2(std::span<const Departure> departures,
                                                     double unit,
                                                     const std::array<SideLabels*, 4>& sides) {
  return RelaxNarrow<Vectors256>(departures, unit, sides);
}

[[gnu::target("avx2")]] uint64_t RelaxWideWithAvx2(std::span<const Departure> departures,
                                                   double /*unit*/,
                                                   const std::array<SideLabels*, 4>& sides) {
  return RelaxWide<Vectors256>(departures, sides);
}

[[gnu::target("avx2")]] void FloodWithAvx2(const TileSteps& steps, TileFloods& floods) {
  FloodTile<Vectors256>(steps, floods);
}
#endif

}  // namespace

std::span<const TileKernels> TileKernels::Available() {
#ifdef __x86_64__
  static constexpr std::array kWithAvx2 = {
      TileKernels{RelaxNarrowWithAvx2, RelaxWideWithAvx2, FloodWithAvx2}, kPortableKernels};
  if (__builtin_cpu_supports("avx2")) return kWithAvx2;
#endif
  return {&kPortableKernels, 1};
}

}  // namespace pathfinder
