// The one search loop.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_SEARCH_A_STAR_H_
#define PATHFINDER_SERVER_ENGINE_CORE_SEARCH_A_STAR_H_

#include <algorithm>
#include <array>
#include <concepts>
#include <span>

#include "server/engine/core/search/interruptible_work.h"
#include "server/engine/core/search/open_list.h"
#include "server/engine/core/search/scratch.h"

namespace pathfinder {

// Nodes and the steps between them. Nodes that share a slot are one place, reached in different
// ways, of which only the cheapest is expanded.
template <typename T>
concept Space = requires(T space, Node node, void (*relax)(Node, double)) {
  { space.slots() } -> std::convertible_to<size_t>;
  { space.SlotOf(node) } -> std::convertible_to<size_t>;
  space.ForEachSuccessor(node, /*parent=*/node, relax);
};

struct SearchPlan {
  double bucket_width = 1;  // Affects speed alone, given Order::kExact.
  OpenList::Order order = OpenList::Order::kExact;
  double min_estimate = 0;
  double max_estimate = kInfinity;  // Dearer paths are dropped.
};

// A node taken from the open list. Its cost is final.
struct Visit {
  Node node;
  Node parent;  // kNoNode for a seed.
  double cost;
  double estimate;
};

enum class Verdict { kExpand, kSkip, kStop };

enum class SearchEnd {
  kStopped,    // By the visitor or an interrupt.
  kExhausted,  // Every node that the seeds lead to was visited.
  kCutOff,     // Likewise, but for those beyond max_estimate.
};

// With this heuristic, A* is Dijkstra's algorithm.
inline constexpr auto kNoHeuristic = [](Node) { return 0.0; };

inline bool Improves(const NodeState& state, uint32_t open_stamp, double cost) {
  return (state.stamp < open_stamp) | (cost < state.cost);
}

// Under a sanitizer, inlining the whole search takes minutes to compile and gains nothing.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define PATHFINDER_INLINE_ALL
#else
#define PATHFINDER_INLINE_ALL [[gnu::flatten]]
#endif

// Visits nodes in order of cost plus `heuristic`, which must be consistent.
template <Space SpaceType, typename Heuristic, typename Visitor>
PATHFINDER_INLINE_ALL SearchEnd AStar(SpaceType& space, const Heuristic& heuristic,
                                      std::span<const Step> seeds, const SearchPlan& plan,
                                      InterruptibleWork& work, Visitor visit) {
  NodeStates& all_states = work.scratch().states;
  all_states.Reset(space.slots());
  NodeState* const states = all_states.data();
  const uint32_t open = all_states.open_stamp();
  const uint32_t closed = open + 1;
  OpenList& open_list = work.scratch().open_list;
  open_list.Reset(plan.min_estimate, plan.bucket_width, plan.order);
  const double max_estimate = plan.max_estimate;
  SearchEnd end = SearchEnd::kExhausted;

  // Successors pass through three loops: the first two have no branch to mispredict, so their
  // cache misses overlap.
  constexpr size_t kBatch = 16;
  std::array<Step, kBatch> improved;
  size_t count = 0;
  const auto queue_improved = [&](Node parent) {
    std::array<double, kBatch> remaining;
    for (size_t i = 0; i < count; ++i) remaining[i] = heuristic(improved[i].node);
    for (size_t i = 0; i < count; ++i) {
      const auto [node, cost] = improved[i];
      NodeState& state = states[space.SlotOf(node)];
      if (!Improves(state, open, cost)) continue;
      if (cost + remaining[i] > max_estimate) {
        end = SearchEnd::kCutOff;
        continue;
      }
      all_states.Touch(&state - states);
      state = {cost, parent, open};
      open_list.Push(cost + remaining[i], remaining[i], node);
    }
    count = 0;
  };
  const auto reach = [&](Node node, Node parent, double cost) {
    improved[count] = {node, cost};
    count += Improves(states[space.SlotOf(node)], open, cost);
    if (count == kBatch) queue_improved(parent);
  };

  for (const Step& seed : seeds) reach(seed.node, kNoNode, seed.cost);
  queue_improved(kNoNode);
  while (!open_list.empty()) {
    const OpenList::Entry entry = open_list.Pop();
    NodeState& state = states[space.SlotOf(entry.node)];
    if (state.stamp == closed) continue;
    state.stamp = closed;
    const Visit here = {entry.node, state.parent, state.cost, entry.estimate};
    const Verdict verdict = work.Spend() ? visit(here) : Verdict::kStop;
    if (verdict == Verdict::kStop) return SearchEnd::kStopped;
    if (verdict == Verdict::kSkip) continue;
    work.CountExpansion();
    space.ForEachSuccessor(here.node, here.parent, [&](Node next, double step_cost) {
      reach(next, here.node, here.cost + step_cost);
    });
    queue_improved(here.node);
  }
  return end;
}

// Calls `visit` with each node of the last search's path to `last`, from there back to a seed.
template <Space SpaceType, typename Visitor>
void TraceBack(const SpaceType& space, const Scratch& scratch, Node last, Visitor visit) {
  for (Node node = last; node != kNoNode; node = scratch.states[space.SlotOf(node)].parent) {
    visit(node);
  }
}

// Whether a search follows steps, or retraces them to find the costs to its seeds.
enum class Way { kForward, kBackward };

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_SEARCH_A_STAR_H_
