// The costs and closures of one version of a graph. Versions and forks share the pages that they
// have not changed.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_EDGE_COSTS_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_EDGE_COSTS_H_

#include <array>
#include <bitset>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "server/engine/core/edit.h"
#include "server/engine/graph/graph.h"

namespace pathfinder {

// Immutable.
class EdgeCosts {
 public:
  static std::shared_ptr<const EdgeCosts> AsUploaded(std::shared_ptr<const Graph> graph);

  // `changes` are valid, and apply in order.
  std::shared_ptr<const EdgeCosts> With(std::span<const EdgeChange> changes) const;

  const Graph& graph() const { return *graph_; }
  bool is_plain() const { return pages_.empty(); }  // Every edge is open at the graph's own cost.

  // Infinity if the edge is closed. `uploaded` is the graph's own cost, which a search has at hand.
  double Of(uint32_t edge, double uploaded) const {
    const Page* page = PageAt(edge / kEdgesPerPage);
    if (page == nullptr) return uploaded;
    return page->closed[edge % kEdgesPerPage] ? kInfinity : page->costs[edge % kEdgesPerPage];
  }
  double Of(uint32_t edge) const { return Of(edge, graph_->data().costs[edge]); }

  // With a cost, even if the edge is closed.
  EdgeChange StateOf(uint32_t edge) const;

  // The state of each edge whose state is another in `other`, which has the same edges.
  std::vector<EdgeChange> ChangesFrom(const EdgeCosts& other) const;

  std::vector<double> ListCosts() const;  // Closed edges have theirs too.
  std::vector<uint32_t> ListClosed() const;

  size_t bytes() const { return bytes_; }
  size_t BytesSharedWith(const EdgeCosts& other) const;

 private:
  static constexpr uint32_t kEdgesPerPage = 512;

  struct Page {
    std::array<double, kEdgesPerPage> costs;
    std::bitset<kEdgesPerPage> closed;
    MemoryCharge charge;
  };

  explicit EdgeCosts(std::shared_ptr<const Graph> graph) : graph_(std::move(graph)) {}

  const Page* PageAt(size_t index) const { return pages_.empty() ? nullptr : pages_[index].get(); }
  std::shared_ptr<Page> CopyOfPage(size_t index) const;

  std::shared_ptr<const Graph> graph_;
  std::vector<std::shared_ptr<const Page>> pages_;  // Null where the graph's own costs hold.
  MemoryCharge charge_;                             // For that list.
  size_t bytes_ = 0;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_EDGE_COSTS_H_
