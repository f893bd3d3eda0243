// The arcs of a hierarchy that some cheapest route needs, and the nodes that each stands for.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_PRUNED_ARCS_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_PRUNED_ARCS_H_

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "server/engine/graph/hierarchy/weights.h"

namespace pathfinder {

// Immutable.
class PrunedArcs {
 public:
  struct [[gnu::packed]] Shortcut {
    double cost;
    Depth depth;
  };

  // Null if too many arcs are needed, or `work` is interrupted.
  static std::shared_ptr<const PrunedArcs> Build(const Graph& graph, const OpenArcs& arcs,
                                                 const Contraction& contraction,
                                                 const Weights& weights, InterruptibleWork& work);

  // Forward, those that lead up from `rank`; backward, those that lead down to it.
  std::span<const Shortcut> Of(Rank rank, Way way) const {
    const uint32_t* first = &first_[2 * size_t{rank} + LaneOf(way)];
    return {shortcuts_.data() + first[0], shortcuts_.data() + first[1]};
  }

  // Appends the search nodes that a chain of shortcuts leads through, its last included.
  void Unpack(std::span<const Shortcut* const> chain, std::vector<Node>& nodes) const;

  // Whether a route may come to a node twice at no cost.
  bool has_free_steps() const { return has_free_steps_; }

  size_t bytes() const { return charge_.bytes(); }

 private:
  class Builder;

  // What a shortcut stands for: two others in a row, or a run of nodes. A run of one holds its node
  // in `first`, and a longer one a position in runs_.
  struct Content {
    static constexpr uint32_t kRun = uint32_t{1} << 31;

    static Content Run(uint32_t first, uint32_t length) { return {first, kRun + length}; }
    bool is_run() const { return second >= kRun; }
    uint32_t length() const { return second - kRun; }

    uint32_t first = 0;
    uint32_t second = 0;
  };

  std::span<const Node> NodesOf(const Content& run) const {
    return {run.length() == 1 ? &run.first : &runs_[run.first], run.length()};
  }

  std::vector<uint32_t> first_;  // Two for each rank, and one more.
  std::vector<Shortcut> shortcuts_;
  std::vector<Content> contents_;
  std::vector<Node> runs_;
  bool has_free_steps_ = false;
  MemoryCharge charge_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_HIERARCHY_PRUNED_ARCS_H_
