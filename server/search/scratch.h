// One thread's reusable search memory.

#ifndef PATHFINDER_SERVER_SEARCH_SCRATCH_H_
#define PATHFINDER_SERVER_SEARCH_SCRATCH_H_

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "server/search/open_cells.h"
#include "server/search/open_list.h"
#include "server/search/page_array.h"

namespace pathfinder {

inline constexpr Node kNoNode = ~Node{0};

struct NodeState {
  double cost;
  Node parent;
  uint32_t stamp;
};

// What a search knows of each node. A new stamp forgets it all, so nothing is ever cleared.
class NodeStates {
 public:
  // Forgets the last search, and makes room for `slots` nodes.
  void Reset(size_t slots) {
    if (slots > states_.size() || open_stamp_ > std::numeric_limits<uint32_t>::max() - 4) {
      states_ = {};
      states_ = PageArray<NodeState>(slots);
      states_.PreferHugePages();
      open_stamp_ = 0;
    }
    open_stamp_ += 2;
  }

  // Lower stamps mark nodes that this search has not seen; the next higher, expanded ones.
  uint32_t open_stamp() const { return open_stamp_; }
  NodeState* data() { return states_.data(); }
  const NodeState& operator[](size_t slot) const { return states_[slot]; }
  size_t bytes() const { return states_.bytes(); }

 private:
  PageArray<NodeState> states_;
  uint32_t open_stamp_ = 0;
};

// A node that a search starts from, or a successor, with the cost of getting there.
struct Step {
  Node node;
  double cost;
};

// Open cells worked out for one request, a block at a time.
struct Overlay {
  OpenCells open;
  std::vector<uint64_t> block_stamps;
  uint64_t stamp = 0;  // Marks the blocks that are ready.
};

// Not thread-safe.
class Scratch {
 public:
  // The memory now reserved.
  size_t bytes() const {
    return states.bytes() + open_list.bytes() + overlay.open.bytes() +
           BytesOf(overlay.block_stamps, seeds, nodes, route, spare_route, route_costs);
  }

  // Frees it; the next search reserves what it needs.
  void Release() { *this = Scratch(); }

  NodeStates states;
  OpenList open_list;
  Overlay overlay;
  std::vector<Step> seeds;
  std::vector<Node> nodes;  // The jumps that a scan found, or a path being traced.
  std::vector<Cell> route;  // The last grid search's: its ends and turns.
  std::vector<Cell> spare_route;
  std::vector<double> route_costs;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_SEARCH_SCRATCH_H_
