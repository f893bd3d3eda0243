#include "server/engine/graph/hierarchy/pruned_arcs.h"

#include <algorithm>
#include <array>
#include <utility>

namespace pathfinder {

class PrunedArcs::Builder {
 public:
  Builder(const Contraction& contraction, const Weights& weights, InterruptibleWork& work,
          PrunedArcs& out)
      : contraction_(contraction),
        weights_(weights),
        work_(work),
        out_(out),
        needed_(2 * contraction.arc_count()),
        is_step_(needed_.size()),
        costs_at_(contraction.height(), kNoWay),
        ids_at_(contraction.height()) {}

  // From the top down, finds the true cost between each arc's ends. The arc is needed if it has
  // that cost itself. Returns how many are.
  size_t MarkNeeded() {
    std::vector<CostPair> least(contraction_.arc_count());
    Lineage lineage(contraction_);
    size_t count = 0;
    for (Rank rank = 0; rank < contraction_.size(); ++rank) {
      const std::span<const Depth> above = contraction_.Above(rank);
      if (!work_.Spend(1 + std::ssize(above) * std::ssize(above) / 32)) break;
      lineage.MoveTo(rank);
      const CostPair* weights = weights_.Of(contraction_, rank);
      CostPair* own = least.data() + contraction_.FirstArcOf(rank);
      for (size_t i = 0; i < above.size(); ++i) {
        const Rank upper = lineage[above[i]];
        const CostPair* onward = least.data() + contraction_.FirstArcOf(upper);
        const CostPair direct = weights[i];
        CostPair best = direct;
        MatchDepths(above.first(i), contraction_.Above(upper), [&](size_t mine, size_t theirs) {
          best = Lesser(best, weights[mine] + Reversed(onward[theirs]));
          own[mine] = Lesser(own[mine], direct + onward[theirs]);
        });
        own[i] = best;
      }
      for (size_t i = 0; i < above.size(); ++i) {
        for (const int lane : {0, 1}) {
          if (own[i][lane] == kInfinity || own[i][lane] < weights[i][lane]) continue;
          needed_[FlagOf(rank, i, lane)] = true;
          ++count;
        }
      }
    }
    return count;
  }

  // Marks the arcs that cost what a single step does.
  void MarkSteps(const OpenArcs& arcs) {
    for (Node node = 0; node < arcs.slots() && work_.Spend(); ++node) {
      arcs.ForEachSuccessor(node, kNoNode, [&](Node next, double cost) {
        if (next == node) return;
        out_.has_free_steps_ |= cost == 0;
        const auto [rank, index, way] = contraction_.PlaceOf(node, next);
        if (cost == weights_.Of(contraction_, rank)[index][LaneOf(way)])
          is_step_[FlagOf(rank, index, LaneOf(way))] = true;
      });
    }
  }

  void ListShortcuts(size_t expected) {
    out_.first_.reserve(2 * size_t{contraction_.size()} + 1);
    out_.first_.push_back(0);
    out_.shortcuts_.reserve(expected);
    out_.contents_.reserve(expected);
    Lineage lineage(contraction_);
    for (Rank rank = 0; rank < contraction_.size(); ++rank) {
      const std::span<const Depth> above = contraction_.Above(rank);
      if (!work_.Spend(1 + std::ssize(above) * std::ssize(above) / 64)) return;
      lineage.MoveTo(rank);
      FindShortcutsOver(rank, lineage);
      for (const int lane : {0, 1}) ListNeeded(rank, lane, lineage);
      // Of equal ways the lowest comes last and stands, which keeps free loops out of a shortcut.
      for (const auto& [shortcut, from, to] : passing_) {
        out_.contents_[shortcut] = {ids_at_[from][1], ids_at_[to][0]};
      }
    }
  }

  // Spells out short shortcuts, the highest first, since each level of unpacking is a cache miss.
  void SpellOutRuns(size_t max_nodes) {
    constexpr int kLongestRun = 96;
    std::vector<uint8_t> lengths(out_.contents_.size());
    for (size_t id = lengths.size(); id-- > 0;) {
      const Content& content = out_.contents_[id];
      lengths[id] = content.is_run() ? 1
                                     : std::min(kLongestRun + 1,
                                                lengths[content.first] + lengths[content.second]);
    }
    out_.runs_.reserve(max_nodes);
    for (uint32_t id = 0; id < lengths.size() && work_.Spend(); ++id) {
      if (out_.runs_.size() + kLongestRun > max_nodes) break;
      if (lengths[id] <= kLongestRun && !out_.contents_[id].is_run()) SpellOut(id);
    }
    out_.runs_.shrink_to_fit();
  }

 private:
  static constexpr CostPair kNoWay = {kInfinity, kInfinity};

  // A shortcut between two depths, which passes over the node at hand.
  struct Passing {
    uint32_t shortcut;
    Depth from;
    Depth to;
  };

  size_t FlagOf(Rank rank, size_t index, int lane) const {
    return 2 * (contraction_.FirstArcOf(rank) + index) + lane;
  }

  void FindShortcutsOver(Rank rank, const Lineage& lineage) {
    const std::span<const Depth> above = contraction_.Above(rank);
    const CostPair* weights = weights_.Of(contraction_, rank);
    for (size_t i = 0; i < above.size(); ++i) costs_at_[above[i]] = weights[i];
    const auto index_of = [&](Depth depth) {
      return std::ranges::lower_bound(above, depth) - above.begin();
    };
    const auto consider = [&](const Shortcut& shortcut, Depth from, Depth to) {
      if (costs_at_[from][1] + costs_at_[to][0] != shortcut.cost) return;
      const auto id = static_cast<uint32_t>(&shortcut - out_.shortcuts_.data());
      if (out_.contents_[id].is_run()) return;
      passing_.push_back({id, from, to});
      // Rounding may have made a half look needless.
      needed_[FlagOf(rank, index_of(from), 1)] = true;
      needed_[FlagOf(rank, index_of(to), 0)] = true;
    };
    passing_.clear();
    for (const Depth depth : above) {
      for (const Shortcut& up : out_.Of(lineage[depth], Way::kForward))
        consider(up, depth, up.depth);
      for (const Shortcut& down : out_.Of(lineage[depth], Way::kBackward))
        consider(down, down.depth, depth);
    }
    for (const Depth depth : above) costs_at_[depth] = kNoWay;
  }

  void ListNeeded(Rank rank, int lane, const Lineage& lineage) {
    const std::span<const Depth> above = contraction_.Above(rank);
    for (size_t i = 0; i < above.size(); ++i) {
      if (!needed_[FlagOf(rank, i, lane)]) continue;
      ids_at_[above[i]][lane] = out_.shortcuts_.size();
      out_.shortcuts_.push_back({weights_.Of(contraction_, rank)[i][lane], above[i]});
      const Node head = contraction_.NodeAt(lane == 0 ? lineage[above[i]] : rank);
      out_.contents_.push_back(is_step_[FlagOf(rank, i, lane)] ? Content::Run(head, 1) : Content());
    }
    out_.first_.push_back(out_.shortcuts_.size());
  }

  // Its halves become parts of its run. runs_ has the room, so it does not move.
  void SpellOut(uint32_t id) {  // NOLINT(misc-no-recursion): no deeper than a run is long.
    Content& content = out_.contents_[id];
    if (content.is_run()) {
      for (const Node node : out_.NodesOf(content)) out_.runs_.push_back(node);
      return;
    }
    const size_t start = out_.runs_.size();
    SpellOut(content.first);
    SpellOut(content.second);
    content = Content::Run(start, out_.runs_.size() - start);
  }

  const Contraction& contraction_;
  const Weights& weights_;
  InterruptibleWork& work_;
  PrunedArcs& out_;
  std::vector<bool> needed_;  // Both by FlagOf.
  std::vector<bool> is_step_;

  // The arcs of the node at hand, by depth.
  std::vector<CostPair> costs_at_;
  std::vector<std::array<uint32_t, 2>> ids_at_;
  std::vector<Passing> passing_;
};

std::shared_ptr<const PrunedArcs> PrunedArcs::Build(const Graph& graph, const OpenArcs& arcs,
                                                    const Contraction& contraction,
                                                    const Weights& weights,
                                                    InterruptibleWork& work) {
  if (work.interrupted()) return nullptr;
  const HierarchyBudget budget(graph);
  auto pruned = std::make_shared<PrunedArcs>();
  Builder builder(contraction, weights, work, *pruned);
  const size_t needed = builder.MarkNeeded();
  const size_t expected = needed + needed / 128;  // With some for rounding.
  if (expected > budget.kept_arcs()) return nullptr;
  builder.MarkSteps(arcs);
  builder.ListShortcuts(expected);
  if (work.interrupted() || pruned->shortcuts_.size() > budget.kept_arcs()) return nullptr;
  if (pruned->shortcuts_.size() > expected) {
    pruned->shortcuts_.shrink_to_fit();
    pruned->contents_.shrink_to_fit();
  }
  builder.SpellOutRuns(budget.run_nodes());
  pruned->charge_ = MemoryCharge(
      graph.meter(), BytesOf(pruned->first_, pruned->shortcuts_, pruned->contents_, pruned->runs_));
  return pruned;
}

// A level at a time, so that the cache misses of a level overlap.
void PrunedArcs::Unpack(std::span<const Shortcut* const> chain, std::vector<Node>& nodes) const {
  std::vector<Content> parts;
  std::vector<Content> finer;
  parts.reserve(64);
  finer.reserve(64);
  for (const Shortcut* shortcut : chain) parts.push_back(contents_[shortcut - shortcuts_.data()]);
  while (!std::ranges::all_of(parts, &Content::is_run)) {
    finer.clear();
    for (const Content& part : parts) {
      if (part.is_run()) {
        finer.push_back(part);
      } else {
        finer.push_back(contents_[part.first]);
        finer.push_back(contents_[part.second]);
      }
    }
    parts.swap(finer);
  }
  size_t length = nodes.size();
  for (const Content& run : parts) {
    __builtin_prefetch(NodesOf(run).data());
    length += run.length();
  }
  nodes.reserve(length);
  for (const Content& run : parts)
    nodes.insert(nodes.end(), NodesOf(run).begin(), NodesOf(run).end());
}

}  // namespace pathfinder
