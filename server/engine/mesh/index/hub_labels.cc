#include "server/engine/mesh/index/hub_labels.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <random>
#include <utility>

#include "server/engine/mesh/index/explorer.h"
#include "server/engine/mesh/index/hub_order.h"

namespace pathfinder::mesh {
namespace {

constexpr size_t kSampleBranchesPerCorner = 6;
constexpr double kEqualCosts = 1 + 1e-13;

// Pruned landmark labelling (Akiba, Iwata and Yoshida, SIGMOD 2013).
class Labeller {
 public:
  Labeller(const View& view, const Corners& corners, const CornerGraph& graph)
      : view_(view),
        corners_(corners),
        explorer_(view, corners, graph),
        one_way_(view.passages.has_one_way()),
        is_hub_(corners.count()),
        source_costs_(corners.count(), kInfinity),
        noted_(corners.count()) {
    for (size_t way = 0; way < (one_way_ ? 2 : 1); ++way) lists_[way].resize(corners.count());
  }

  std::optional<HubLabels> Run(size_t max_entries) {
    // Shuffled by a generator whose output the standard fixes, so every server has one order.
    std::vector<uint32_t> waiting(corners_.count());
    std::iota(waiting.begin(), waiting.end(), 0);
    std::mt19937_64 random;
    while (!waiting.empty()) {
      HubOrder order(corners_.count());
      for (size_t i = 0;
           i < waiting.size() && order.size() < kSampleBranchesPerCorner * corners_.count(); ++i) {
        std::swap(waiting[i], waiting[i + random() % (waiting.size() - i)]);
        order.AddTree(TreeFrom(waiting[i]));
        if (view_.work.interrupted()) return std::nullopt;
      }
      for (uint32_t hub; (hub = order.TakeBest()) != kNone;) {
        AddHub(hub);
        if (entries_ > max_entries || view_.work.interrupted()) return std::nullopt;
      }
      std::erase_if(waiting, [&](uint32_t corner) { return is_hub_[corner]; });
    }
    HubLabels labels = {Flatten(lists_[0]), std::nullopt};
    if (one_way_) labels.one_way_from_hubs = Flatten(lists_[1]);
    return labels;
  }

 private:
  struct Entry {
    double cost;
    uint32_t hub;
    Pass next : 29;
    uint32_t by_passage : 1;
    uint32_t hands : 2;  // A bit for each pass that lists it. With none it serves only to prune.
  };

  using Lists = std::vector<std::vector<Entry>>;

  // Those that a search from a hub adds to.
  Lists& ListsFor(bool backward) { return lists_[one_way_ && !backward ? 1 : 0]; }

  // Visits the corners whose routes from `source` pass no hub yet.
  template <typename Visitor>
  void ExploreUncovered(uint32_t source, bool backward, Visitor visit) {
    const std::vector<Entry>& of_source = ListsFor(!backward)[source];
    for (const Entry& entry : of_source) source_costs_[entry.hub] = entry.cost;
    const Lists& lists = ListsFor(backward);
    explorer_.Explore(source, backward, [&](const Explorer::Arrival& arrival) {
      if (is_hub_[arrival.pass / 2]) return false;
      // Later hubs are nearer, and so likelier to cover it.
      const std::vector<Entry>& list = lists[arrival.pass / 2];
      const double bound = arrival.cost * kEqualCosts;
      if (arrival.from != kNone && std::any_of(list.rbegin(), list.rend(), [&](const Entry& entry) {
            return source_costs_[entry.hub] + entry.cost <= bound;
          })) {
        return false;
      }
      visit(arrival);
      return true;
    });
    for (const Entry& entry : of_source) source_costs_[entry.hub] = kInfinity;
  }

  std::vector<HubOrder::Branch> TreeFrom(uint32_t source) {
    std::vector<HubOrder::Branch> tree;
    ExploreUncovered(source, /*backward=*/false, [&](const Explorer::Arrival& arrival) {
      noted_[arrival.pass / 2] = tree.size();
      tree.push_back({arrival.pass / 2, arrival.from == kNone ? kNone : noted_[arrival.from]});
    });
    return tree;
  }

  void AddHub(uint32_t hub) {
    for (const bool backward : {true, false}) {
      if (!backward && !one_way_) break;
      Lists& lists = ListsFor(backward);
      ExploreUncovered(hub, backward, [&](const Explorer::Arrival& arrival) {
        const uint32_t corner = arrival.pass / 2;
        const bool is_free = corners_[corner].is_free();
        // On the way back, the wall is on the other hand.
        const Pass back = noted_[corner] = is_free ? arrival.pass : arrival.pass ^ 1;
        const uint32_t hands = corner == hub && !is_free ? 3 : arrival.is_taut ? 1 << back % 2 : 0;
        lists[corner].push_back({arrival.cost, hubs_,
                                 corner == hub ? HubLists::kAtHub : noted_[arrival.from],
                                 arrival.by_passage, hands});
        ++entries_;
      });
    }
    is_hub_[hub] = true;
    ++hubs_;
  }

  static HubLists Flatten(Lists& lists) {
    HubLists flat;
    size_t count = 0;
    for (const std::vector<Entry>& list : lists) {
      for (const Entry& entry : list) count += std::popcount(entry.hands);
    }
    flat.first.reserve(2 * lists.size() + 1);
    flat.first.push_back(0);
    flat.entries.reserve(count);
    flat.next.reserve(count);
    for (std::vector<Entry>& list : lists) {
      for (const uint32_t hand : {1, 2}) {
        for (const Entry& entry : list) {
          if ((entry.hands & hand) == 0) continue;
          flat.entries.push_back({entry.hub, static_cast<float>(entry.cost)});
          flat.next.push_back({entry.next, entry.by_passage});
        }
        flat.first.push_back(flat.entries.size());
      }
      list = std::vector<Entry>();
    }
    return flat;
  }

  const View& view_;
  const Corners& corners_;
  Explorer explorer_;
  const bool one_way_;
  std::array<Lists, 2> lists_;
  std::vector<bool> is_hub_;
  std::vector<double> source_costs_;  // By rank.
  std::vector<uint32_t> noted_;       // By corner, for its children in the search at hand.
  uint32_t hubs_ = 0;
  size_t entries_ = 0;
};

}  // namespace

HubLists::Next HubLists::NextToward(uint32_t hub, Pass pass) const {
  return next[&*std::ranges::lower_bound(At(pass), hub, {}, &Entry::hub) - entries.data()];
}

std::optional<HubLabels> HubLabels::Create(const View& view, const Corners& corners,
                                           const CornerGraph& graph, size_t max_bytes) {
  return Labeller(view, corners, graph).Run(max_bytes / kBytesPerEntry);
}

size_t HubLabels::WorkingBytesPerCorner() {
  return 320 + (kSampleBranchesPerCorner + 1) * HubOrder::kBytesPerBranch;
}

}  // namespace pathfinder::mesh
