// A world of many levels as a small graph: its links, and the walks from each to the next.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_INDEX_LINK_HOPS_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_INDEX_LINK_HOPS_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "server/engine/cells/index/region_runs.h"
#include "server/engine/cells/spaces/grid_view.h"

namespace pathfinder {

// A Space whose nodes are the numbers of the cells where open links start or end. Immutable.
class LinkHops {
 public:
  // Null unless the graph is worth having and fits in `max_bytes`.
  static std::unique_ptr<const LinkHops> Build(GridView& view, const RegionRuns& regions,
                                               size_t max_bytes);

  // Whether flooding these two levels is likely to be less work than a search of the world.
  bool Serves(uint32_t one, uint32_t other) const;

  // The nodes that can be reached on foot from the open cell `cell`, or that can reach it so.
  std::vector<Step> WalksAt(GridView& view, Cell cell, Way way) const;

  Cell CellAt(Node node) const { return CellOf(cells_[node]); }

  // The link's ID, if the cheapest hop between two nodes is one. They have a hop.
  std::optional<uint32_t> LinkBetween(Node from, Node to) const;

  size_t slots() const { return cells_.size(); }
  static size_t SlotOf(Node node) { return node; }

  template <typename Relax>
  void ForEachSuccessor(Node node, Node /*parent*/, Relax relax) const {
    for (const Hop& hop : From(node)) relax(hop.to, hop.cost);
  }

  size_t bytes() const { return BytesOf(cells_, first_hops_, hops_, open_cells_by_level_); }

 private:
  struct Hop {
    Node to;
    std::optional<uint32_t> link_id;
    double cost;
  };

  std::span<const Hop> From(Node node) const {
    return {hops_.data() + first_hops_[node], hops_.data() + first_hops_[node + 1]};
  }
  std::optional<Node> NodeOf(Node cell) const;

  std::vector<Node> cells_;  // Sorted.
  std::vector<uint32_t> first_hops_;
  std::vector<Hop> hops_;
  std::vector<uint32_t> open_cells_by_level_;
  size_t open_cells_ = 0;
  MemoryCharge charge_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_INDEX_LINK_HOPS_H_
