#include "server/engine/cells/index/link_hops.h"

#include <algorithm>

#include "server/engine/cells/spaces/neighbours.h"

namespace pathfinder {
namespace {

// Flooding a whole world takes about as long as this many searches by tiles.
constexpr size_t kSearchesPerFlood = 16;

// In floods of the whole world. The landmarks take about as many.
constexpr size_t kMaxFloodsForHops = 16;

}  // namespace

std::unique_ptr<const LinkHops> LinkHops::Build(GridView& view, const RegionRuns& regions,
                                                size_t max_bytes) {
  const Levels& levels = view.grid().levels();
  const Links& links = view.grid().links();
  if (levels.count() < 2 * kSearchesPerFlood || links.empty()) return nullptr;
  LinkHops graph;
  graph.open_cells_by_level_.resize(levels.count());
  for (int32_t y = 0; y < view.grid().height(); ++y) {
    for (const RegionRuns::Run& run : regions.RunsIn(y)) {
      graph.open_cells_by_level_[levels.LevelOf({run.left, y})] += run.right - run.left;
      graph.open_cells_ += run.right - run.left;
    }
  }

  const auto is_open = [&](const CellLink& link) {
    return view.rules().IsOpen(link.terrain) && view.IsOpen(CellOf(link.start)) &&
           view.IsOpen(CellOf(link.end));
  };
  for (const CellLink& link : links.all()) {
    if (is_open(link)) graph.cells_.insert(graph.cells_.end(), {link.start, link.end});
  }
  std::ranges::sort(graph.cells_);
  graph.cells_.erase(std::unique(graph.cells_.begin(), graph.cells_.end()), graph.cells_.end());
  graph.cells_.shrink_to_fit();

  const auto is_arrival = [&](Node cell) { return !links.At(cell, Way::kBackward).empty(); };
  size_t cells_to_flood = 0;
  for (const Node cell : graph.cells_) {
    if (is_arrival(cell))
      cells_to_flood += graph.open_cells_by_level_[levels.LevelOf(CellOf(cell))];
  }
  if (cells_to_flood > kMaxFloodsForHops * graph.open_cells_) return nullptr;

  graph.first_hops_.reserve(graph.cells_.size() + 1);
  for (const Node cell : graph.cells_) {
    graph.first_hops_.push_back(graph.hops_.size());
    for (const Links::Arc& arc : links.At(cell, Way::kForward)) {
      const CellLink& link = links.all()[arc.link];
      if (!is_open(link)) continue;
      graph.hops_.push_back({*graph.NodeOf(arc.there), link.id, view.rules().UnitsOf(link)});
    }
    if (is_arrival(cell)) {
      for (const auto [to, cost] : graph.WalksAt(view, CellOf(cell), Way::kForward)) {
        if (links.At(graph.cells_[to], Way::kForward).empty()) continue;
        graph.hops_.push_back({to, std::nullopt, cost});
      }
    }
    if (graph.bytes() > max_bytes || !view.work().Spend()) return nullptr;
  }
  graph.first_hops_.push_back(graph.hops_.size());
  graph.hops_.shrink_to_fit();
  graph.charge_ = MemoryCharge(view.grid().meter(), graph.bytes());
  return std::make_unique<const LinkHops>(std::move(graph));
}

bool LinkHops::Serves(uint32_t one, uint32_t other) const {
  return one != other &&
         kSearchesPerFlood * (open_cells_by_level_[one] + open_cells_by_level_[other]) <=
             open_cells_;
}

std::vector<Step> LinkHops::WalksAt(GridView& view, Cell cell, Way way) const {
  Neighbours space(view, cell, way, Neighbours::Moves::kCanonical);
  space.KeepOffLinks();
  const Links& links = view.grid().links();
  std::vector<Step> walks;
  const Step seed = {NodeAt(cell), 0};
  AStar(space, kNoHeuristic, {&seed, 1}, space.FloodPlan(), view.work(), [&](const Visit& visit) {
    if (!links.MayTouch(visit.node)) return Verdict::kExpand;
    if (const std::optional<Node> node = NodeOf(visit.node)) walks.push_back({*node, visit.cost});
    return Verdict::kExpand;
  });
  return walks;
}

std::optional<uint32_t> LinkHops::LinkBetween(Node from, Node to) const {
  const auto cost = [&](const Hop& hop) { return hop.to == to ? hop.cost : kInfinity; };
  return std::ranges::min(From(from), {}, cost).link_id;
}

std::optional<Node> LinkHops::NodeOf(Node cell) const {
  const auto found = std::ranges::lower_bound(cells_, cell);
  if (found == cells_.end() || *found != cell) return std::nullopt;
  return static_cast<Node>(found - cells_.begin());
}

}  // namespace pathfinder
