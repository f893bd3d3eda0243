#include "server/engine/graph/hierarchy/dissection.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <utility>

namespace pathfinder {
namespace {

class Dissection {
 public:
  Dissection(Adjacency graph, const HierarchyBudget& budget, InterruptibleWork& work)
      : graph_(std::move(graph)),
        budget_(budget),
        work_(work),
        degrees_(graph_.size()),
        placed_(graph_.size()),
        position_(graph_.size(), kNowhere) {
    for (int32_t node = 0; node < graph_.size(); ++node)
      degrees_[node] = static_cast<int32_t>(graph_.Of(node).size());
    order_.reserve(graph_.size());
  }

  std::vector<int32_t> Run() && {
    const std::vector<int32_t> peeled = Peel();
    for (int32_t node = 0; node < graph_.size(); ++node) {
      for (seeds_ = {node}; !seeds_.empty();) {
        const int32_t seed = seeds_.back();
        seeds_.pop_back();
        if (!placed_[seed] && !PlaceTopOfPart(seed)) return {};
      }
    }
    order_.insert(order_.end(), peeled.rbegin(), peeled.rend());
    return std::move(order_);
  }

 private:
  static constexpr int32_t kNowhere = -1;
  static constexpr int kPeelingRounds = 16;
  static constexpr size_t kSmallPart = 64;

  std::span<int32_t> NeighboursOf(int32_t node) {
    return std::span(graph_.neighbours).subspan(graph_.first[node], degrees_[node]);
  }

  // Takes out dead ends and bends, which are most of a road network and need no separator. A round
  // takes no two neighbours, so a long road becomes a shallow tree.
  std::vector<int32_t> Peel() {
    std::vector<int32_t> peeled;
    for (int round = 0; round < kPeelingRounds; ++round) {
      std::vector<bool> spared(graph_.size());
      for (int32_t node = 0; node < graph_.size(); ++node) {
        if (placed_[node] || spared[node] || degrees_[node] > 2) continue;
        if (!work_.Spend()) return peeled;
        const std::span<const int32_t> ends = NeighboursOf(node);
        for (const int32_t end : ends) {
          Bypass(end, node, end == ends.front() ? ends.back() : ends.front());
          spared[end] = true;
        }
        placed_[node] = true;
        peeled.push_back(node);
      }
    }
    return peeled;
  }

  // Gives `node` the neighbour `beyond` in place of `gone`.
  void Bypass(int32_t node, int32_t gone, int32_t beyond) {
    const std::span<int32_t> neighbours = NeighboursOf(node);
    const bool is_new = beyond != node && std::ranges::find(neighbours, beyond) == neighbours.end();
    *std::ranges::find(neighbours, gone) = is_new ? beyond : neighbours.back();
    if (!is_new) --degrees_[node];
  }

  // False to give up.
  bool PlaceTopOfPart(int32_t seed) {
    GatherPart(seed);
    if (work_.interrupted()) return false;
    if (part_.size() <= kSmallPart) {
      PlaceByDegree();
    } else if (!PlaceSeparator()) {
      return false;
    }
    for (const int32_t node : part_) position_[node] = kNowhere;
    for (const int32_t node : rim_) position_[node] = kNowhere;
    return true;
  }

  void GatherPart(int32_t seed) {
    part_ = {seed};
    rim_.clear();
    position_[seed] = 0;
    inside_.first = {0};
    inside_.neighbours.clear();
    for (size_t i = 0; i < part_.size() && work_.Spend(); ++i) {
      for (const int32_t next : NeighboursOf(part_[i])) {
        if (position_[next] == kNowhere) {
          std::vector<int32_t>& list = placed_[next] ? rim_ : part_;
          position_[next] = static_cast<int32_t>(list.size());
          list.push_back(next);
        }
        if (!placed_[next]) inside_.neighbours.push_back(position_[next]);
      }
      inside_.first.push_back(static_cast<int32_t>(inside_.neighbours.size()));
    }
  }

  bool PlaceSeparator() {
    const std::vector<int32_t> separator = FindSeparator(inside_, budget_.separator_bytes(), work_);
    // Contraction will join its nodes to each other and to the rim.
    expected_arcs_ += separator.size() * (separator.size() / 2 + rim_.size());
    if (separator.empty() || expected_arcs_ > budget_.arcs()) return false;
    for (const int32_t position : separator) Place(part_[position]);
    for (const int32_t position : separator) {
      for (const int32_t next : inside_.Of(position)) seeds_.push_back(part_[next]);
    }
    return true;
  }

  // Contracts the node with the fewest neighbours, again and again. Of a long rim, only the first
  // nodes are counted.
  void PlaceByDegree() {
    using Neighbours = std::bitset<3 * kSmallPart>;
    constexpr size_t kContracted = ~size_t{0};
    const size_t size = part_.size();
    std::array<Neighbours, kSmallPart> neighbours;
    std::array<size_t, kSmallPart> counts{};
    for (size_t i = 0; i < size; ++i) {
      for (const int32_t next : NeighboursOf(part_[i])) {
        const size_t bit = position_[next] + (placed_[next] ? size : 0);
        if (bit < neighbours[i].size()) neighbours[i].set(bit);
      }
      counts[i] = neighbours[i].count();
    }
    for (size_t left = size; left > 0; --left) {
      const size_t least = std::min_element(counts.begin(), counts.begin() + size) - counts.begin();
      counts[least] = kContracted;
      Place(part_[least]);
      for (size_t i = 0; i < size; ++i) {
        if (!neighbours[least][i]) continue;
        counts[i] = (neighbours[i] |= neighbours[least]).reset(i).reset(least).count();
      }
    }
    std::reverse(order_.end() - std::ssize(part_), order_.end());
  }

  void Place(int32_t node) {
    placed_[node] = true;
    order_.push_back(node);
  }

  Adjacency graph_;  // Only the first degrees_[node] of a node's neighbours count.
  const HierarchyBudget& budget_;
  InterruptibleWork& work_;
  std::vector<int32_t> degrees_;
  std::vector<bool> placed_;
  std::vector<int32_t> order_;
  std::vector<int32_t> seeds_;  // Of parts still to be placed.
  size_t expected_arcs_ = 0;

  std::vector<int32_t> part_;      // Connected nodes that are not placed yet.
  std::vector<int32_t> rim_;       // Their placed neighbours.
  std::vector<int32_t> position_;  // In one of those two.
  Adjacency inside_;               // Of the part, by position.
};

}  // namespace

std::vector<int32_t> Dissect(Adjacency graph, const HierarchyBudget& budget,
                             InterruptibleWork& work) {
  return Dissection(std::move(graph), budget, work).Run();
}

}  // namespace pathfinder
