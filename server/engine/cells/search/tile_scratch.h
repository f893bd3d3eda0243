// What a search over tiles knows of the tiles and sides that it has come to.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_TILE_SCRATCH_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_TILE_SCRATCH_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "server/engine/cells/tiles/kernels.h"
#include "server/engine/cells/tiles/lattice.h"
#include "server/engine/cells/tiles/vectors.h"
#include "server/engine/core/search/scratch.h"

namespace pathfinder {

struct SideState {
  explicit SideState(const Side& of) : side(of) {
    labels.costs.fill(kInfinity);
    labels.keys.fill(kInfinity);
    labels.remaining.fill(kInfinity);
    labels.parents.fill(std::numeric_limits<int64_t>::min());
  }

  double LeastKey() const {
    Pair least = KeysAt(0);
    for (int lane = 2; lane < kSideLanes; lane += 2)
      least = KeysAt(lane) < least ? KeysAt(lane) : least;
    return std::min(least[0], least[1]);
  }

  // Returns the lanes whose keys are at most `limit`, which no longer wait to be expanded.
  uint32_t TakeLanesUpTo(double limit) {
    Bits taken = {};
    for (int lane = 0; lane < kSideLanes; lane += 2) {
      Pair& keys = reinterpret_cast<Pair&>(labels.keys[lane]);
      taken |= keys <= limit ? Bits{1 << lane, 2 << lane} : 0;
      keys = keys <= limit ? kInfinity : keys;
    }
    return taken[0] | taken[1];
  }

  SideLabels labels;
  Side side;
  uint32_t estimated = 0;  // The lanes of `labels.remaining` that are known.
  double key = kInfinity;  // Of its entry in the open list. Any other entry is outdated.

  // By the parity of each tile beside it, the lanes that were last reached across that tile. To
  // cross it again would gain nothing.
  std::array<uint32_t, 2> came_across{};

 private:
  using Pair = tile_kernels::Vectors128::Doubles;
  using Bits = tile_kernels::Vectors128::Words;

  Pair KeysAt(int lane) const { return reinterpret_cast<const Pair&>(labels.keys[lane]); }
};

// Nothing is cleared between searches, so a short one costs little on any map.
class TileScratch final : public Scratch::Part {
 public:
  void Reset(const TileLattice& lattice) {
    states_.clear();
    slots_.resize(std::max(slots_.size(), lattice.side_count()));
    marks_.resize(std::max(marks_.size(), lattice.tile_count()));
    ++mark_;
  }

  void Mark(uint32_t tile) { marks_[tile] = mark_; }
  bool IsMarked(uint32_t tile) const { return marks_[tile] == mark_; }

  // Until the next call, states stay where they are while this many more are made.
  void MakeRoom(size_t states) {
    if (states_.size() + states > states_.capacity()) states_.reserve(2 * states_.size() + states);
  }

  SideState& StateOf(const Side& side) {
    uint32_t& slot = slots_[side.id];
    if (slot < states_.size() && states_[slot].side.id == side.id) return states_[slot];
    slot = states_.size();
    return states_.emplace_back(side);
  }

  uint32_t SlotOf(const SideState& state) const { return &state - states_.data(); }
  SideState& operator[](uint32_t slot) { return states_[slot]; }

  size_t bytes() const override { return BytesOf(states_, slots_, marks_); }

 private:
  std::vector<SideState> states_;
  std::vector<uint32_t> slots_;  // By side. Meaningful where the state there is that side's.
  std::vector<uint64_t> marks_;
  uint64_t mark_ = 0;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_TILE_SCRATCH_H_
