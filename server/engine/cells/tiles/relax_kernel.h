// TileKernels::relax_narrow and relax_wide.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_TILES_RELAX_KERNEL_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_TILES_RELAX_KERNEL_H_

#include <algorithm>
#include <bit>

#include "server/engine/cells/tiles/kernels.h"
#include "server/engine/cells/tiles/vectors.h"

namespace pathfinder::tile_kernels {

// Takes those of `offers` that beat the labels from `lane` on, and sets their bits in `lowered`.
template <typename Vectors>
[[gnu::always_inline]] inline void TakeOffers(const typename Vectors::Doubles& offers,
                                              const typename Vectors::Words& names, int lane,
                                              SideLabels& side, typename Vectors::Words& lowered) {
  using Doubles = typename Vectors::Doubles;
  using Words = typename Vectors::Words;
  Words bits = {};
  for (int i = 0; i < Vectors::kLanes; ++i) bits[i] = 1 << (lane + i);
  auto& costs = reinterpret_cast<Doubles&>(side.costs[lane]);
  auto& keys = reinterpret_cast<Doubles&>(side.keys[lane]);
  auto& parents = reinterpret_cast<Words&>(side.parents[lane]);
  const Doubles before = costs;
  const Doubles new_keys = offers + reinterpret_cast<const Doubles&>(side.remaining[lane]);
  const Words better = offers < before;
  lowered |= better & bits;
  keys = better ? new_keys : keys;
  parents = better ? names : parents;
  costs = better ? offers : before;
}

template <typename Vectors>
[[gnu::always_inline]] inline uint64_t AllBitsOf(const typename Vectors::Words& words) {
  uint64_t all = 0;
  for (int lane = 0; lane < Vectors::kLanes; ++lane) all |= words[lane];
  return all;
}

template <typename Vectors>
[[gnu::always_inline]] inline uint64_t RelaxWide(std::span<const Departure> departures,
                                                 double /*unit*/,
                                                 const std::array<SideLabels*, 4>& sides) {
  using Doubles = typename Vectors::Doubles;
  using Words = typename Vectors::Words;
  Words lowered = {};
  for (int side = 3; side >= 0; --side) {
    lowered <<= kSideLanes;
    if (sides[side] == nullptr) continue;
    for (int lane = 0; lane < kSideLanes; lane += Vectors::kLanes) {
      const int part = (side * kSideLanes + lane) / Vectors::kLanes;
      Doubles least = Doubles{} + kInfinity;
      Words names = {};
      for (const Departure& departure : departures) {
        const Doubles offer = static_cast<const Doubles*>(departure.row)[part] + departure.cost;
        names = offer < least ? Words{} + departure.name : names;
        least = offer < least ? offer : least;
      }
      TakeOffers<Vectors>(least, names, lane, *sides[side], lowered);
    }
  }
  return AllBitsOf<Vectors>(lowered);
}

// Departures whose costs are whole units beyond the cheapest, and so can be compared as int32_t.
struct NarrowDepartures {
  struct Entry {
    const int32_t* row;
    int32_t beyond;
    int32_t name;  // Less `first_name`.
  };

  // Takes what it can of those in `waiting`, and at least one.
  [[gnu::always_inline]] NarrowDepartures(std::span<const Departure> departures, double unit,
                                          uint32_t& waiting)
      : first_name(departures[0].name) {
    for (uint32_t rest = waiting; rest != 0; rest &= rest - 1)
      base = std::min(departures[std::countr_zero(rest)].cost, base);
    for (uint32_t rest = waiting; rest != 0; rest &= rest - 1) {
      const Departure& departure = departures[std::countr_zero(rest)];
      const auto beyond = static_cast<int32_t>(
          std::min<double>((departure.cost - base) / unit, TileKernels::kNarrowLimit));
      if (base + beyond * unit != departure.cost) continue;
      waiting ^= rest & -rest;
      entries[count++] = {static_cast<const int32_t*>(departure.row), beyond,
                          static_cast<int32_t>(departure.name - first_name)};
    }
  }

  double base = kInfinity;
  int64_t first_name;
  size_t count = 0;
  std::array<Entry, kSideLanes> entries;
};

template <typename Vectors>
[[gnu::always_inline]] inline void RelaxNarrowSide(const NarrowDepartures& departures, double unit,
                                                   int number, SideLabels& side,
                                                   typename Vectors::Words& lowered) {
  using Doubles = typename Vectors::Doubles;
  using Words = typename Vectors::Words;
  using Ints = typename Vectors::Ints;
  using HalfInts = typename Vectors::HalfInts;
  constexpr int kParts = kSideLanes / (2 * Vectors::kLanes);
  Ints least[kParts];
  Ints names[kParts] = {};
  for (Ints& part : least) part = Ints{} + TileKernels::kNoNarrowWay;
  for (const auto& [row, beyond, name] : std::span(departures.entries.data(), departures.count)) {
    for (int part = 0; part < kParts; ++part) {
      const Ints offer = reinterpret_cast<const Ints*>(row + number * kSideLanes)[part] + beyond;
      names[part] = offer < least[part] ? Ints{} + name : names[part];
      least[part] = offer < least[part] ? offer : least[part];
    }
  }
#pragma GCC unroll 8
  for (int half = 0; half < 2 * kParts; ++half) {
    const auto units = __builtin_convertvector(reinterpret_cast<HalfInts*>(least)[half], Doubles);
    const Doubles offers = units < double{TileKernels::kNoNarrowWay}
                               ? units * unit + departures.base
                               : Doubles{} + kInfinity;
    const Words parents = __builtin_convertvector(reinterpret_cast<HalfInts*>(names)[half], Words) +
                          departures.first_name;
    TakeOffers<Vectors>(offers, parents, half * Vectors::kLanes, side, lowered);
  }
}

template <typename Vectors>
[[gnu::always_inline]] inline uint64_t RelaxNarrow(std::span<const Departure> departures,
                                                   double unit,
                                                   const std::array<SideLabels*, 4>& sides) {
  uint64_t all_lowered = 0;
  for (uint32_t waiting = (1U << departures.size()) - 1; waiting != 0;) {
    const NarrowDepartures narrow(departures, unit, waiting);
    typename Vectors::Words lowered = {};
    for (int side = 3; side >= 0; --side) {
      lowered <<= kSideLanes;
      if (sides[side] != nullptr)
        RelaxNarrowSide<Vectors>(narrow, unit, side, *sides[side], lowered);
    }
    all_lowered |= AllBitsOf<Vectors>(lowered);
  }
  return all_lowered;
}

}  // namespace pathfinder::tile_kernels

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_TILES_RELAX_KERNEL_H_
