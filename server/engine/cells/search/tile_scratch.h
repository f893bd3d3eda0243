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
#include "server/engine/core/search/scratch.h"

namespace pathfinder {

struct SideState {
  explicit SideState(const Side& of) : side(of) {
    labels.costs.fill(kInfinity);
    labels.parents.fill(std::numeric_limits<int64_t>::min());
    remaining.fill(kInfinity);
  }

  SideLabels labels;
  std::array<double, kSideLanes> remaining;  // The heuristic, in the lanes that are `estimated`.
  Side side;
  uint32_t estimated = 0;
  uint32_t waiting = 0;    // Lanes whose cost has fallen since they were expanded.
  double key = kInfinity;  // Of its entry in the open list. Any other entry is outdated.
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
