#include "server/engine/graph/index/graph_tables.h"

#include <functional>
#include <utility>
#include <vector>

namespace pathfinder {
namespace {

// Each region's busiest node, which is seldom in a one-way dead end.
std::vector<uint32_t> ChooseRoots(const Labels& regions, const Arcs& out, const Arcs& in) {
  const auto ways_through = [&](NodeId node) {
    return out.From(node).size() * in.From(node).size();
  };
  std::vector<uint32_t> roots;
  for (NodeId node = 0; node < regions.of_item.size(); ++node) {
    const uint32_t region = regions.of_item[node];
    if (region == roots.size()) roots.push_back(node);
    if (ways_through(node) > ways_through(roots[region])) roots[region] = node;
  }
  return roots;
}

Landmarks PlaceLandmarks(const EdgeCosts& edge_costs, const Labels& regions,
                         InterruptibleWork& work) {
  const Arcs out = Arcs::IgnoringTurns(edge_costs.graph(), Way::kForward);
  const Arcs in = Arcs::IgnoringTurns(edge_costs.graph(), Way::kBackward);
  const auto flood = [&](std::span<const uint32_t> nodes, Way way, double unit,
                         std::span<double> costs) {
    std::vector<Step> seeds;
    for (const NodeId node : nodes) seeds.push_back({node, 0});
    const OpenArcs arcs(way == Way::kForward ? out : in, edge_costs);
    FloodForLandmarks(arcs, seeds, {.bucket_width = out.bucket_width()}, unit, std::identity(),
                      costs, work);
  };
  return Landmarks(
      {.region_of_place = regions.of_item, .roots = ChooseRoots(regions, out, in), .flood = flood},
      work);
}

std::optional<Hierarchy> Customize(std::shared_ptr<const Contraction> contraction,
                                   const Graph& graph, const OpenArcs& arcs,
                                   InterruptibleWork& work) {
  if (contraction == nullptr) return std::nullopt;
  auto weights = std::make_shared<const Weights>(*contraction, arcs, graph.meter(), work);
  auto pruned = PrunedArcs::Build(graph, arcs, *contraction, *weights, work);
  if (pruned == nullptr) return std::nullopt;
  return Hierarchy{std::move(contraction), std::move(weights), std::move(pruned)};
}

}  // namespace

GraphTables::GraphTables(const Arcs& arcs, const Labels& regions,
                         std::shared_ptr<const EdgeCosts> costs,
                         std::shared_ptr<const Contraction> contraction, InterruptibleWork& work)
    : costs_(std::move(costs)),
      hierarchy_(
          Customize(std::move(contraction), costs_->graph(), OpenArcs(arcs, *costs_), work)) {
  if (hierarchy_ || work.interrupted()) return;
  landmarks_ = PlaceLandmarks(*costs_, regions, work);
  charge_ = MemoryCharge(costs_->graph().meter(), landmarks_->bytes());
}

std::shared_ptr<const GraphTables> GraphTables::Lowered(const Arcs& arcs,
                                                        std::span<const EdgeChange> cheaper) const {
  if (!hierarchy_) return nullptr;
  const Contraction& contraction = *hierarchy_->contraction;
  std::vector<Weights::CheaperStep> steps;
  for (const EdgeChange& change : cheaper) {
    arcs.ForEachCopy(costs_->graph().data().tails[change.edge], [&](Node from) {
      arcs.ForEachArc(from, [&](const Arc& arc) {
        if (arc.edge == change.edge && arc.to != from)
          steps.push_back({from, arc.to, *change.cost});
      });
    });
  }
  auto weights = std::make_shared<const Weights>(hierarchy_->weights->Lowered(contraction, steps));
  return std::make_shared<const GraphTables>(
      GraphTables(costs_->With(cheaper), {hierarchy_->contraction, std::move(weights), nullptr}));
}

size_t GraphTables::BytesSharedWith(const GraphTables& other) const {
  if (!hierarchy_ || !other.hierarchy_) return this == &other ? charge_.bytes() : 0;
  const auto& [contraction, weights, pruned] = *hierarchy_;
  if (contraction != other.hierarchy_->contraction) return 0;
  return contraction->bytes() + weights->BytesSharedWith(*other.hierarchy_->weights) +
         (pruned != nullptr && pruned == other.hierarchy_->pruned ? pruned->bytes() : 0);
}

}  // namespace pathfinder
