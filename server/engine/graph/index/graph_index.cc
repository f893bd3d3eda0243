#include "server/engine/graph/index/graph_index.h"

#include <functional>
#include <vector>

namespace pathfinder {
namespace {

Labels LabelRegions(const GraphData& graph) {
  DisjointSets sets(graph.node_count);
  for (size_t i = 0; i < graph.tails.size(); ++i) sets.Join(graph.tails[i], graph.heads[i]);
  return std::move(sets).Label();
}

std::unique_ptr<const PointIndex> IndexPositions(const Graph& graph) {
  if (!graph.has_positions()) return nullptr;
  std::vector<Vector3> points(graph.node_count());
  for (NodeId node = 0; node < points.size(); ++node) {
    points[node] = graph.Embed(graph.PositionOf(node));
  }
  return std::make_unique<const PointIndex>(std::move(points));
}

double LeastCostPerDistance(const GraphData& graph, const PointIndex& positions) {
  double least = kInfinity;
  for (size_t i = 0; i < graph.tails.size(); ++i) {
    const double distance = StraightLine(positions[graph.tails[i]], positions[graph.heads[i]]);
    if (distance > 0) least = std::min(least, graph.costs[i] / distance);
  }
  return least == kInfinity ? 0 : least * (1 - 1e-9);
}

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

Landmarks PlaceLandmarks(const Graph& graph, const Labels& regions, InterruptibleWork& work) {
  const Arcs out = Arcs::IgnoringTurns(graph, Way::kForward);
  const Arcs in = Arcs::IgnoringTurns(graph, Way::kBackward);
  const auto flood = [&](std::span<const uint32_t> nodes, Way way, double unit,
                         std::span<double> costs) {
    std::vector<Step> seeds;
    for (const NodeId node : nodes) seeds.push_back({node, 0});
    FloodForLandmarks(way == Way::kForward ? out : in, seeds, {.bucket_width = out.bucket_width()},
                      unit, std::identity(), costs, work);
  };
  return Landmarks(
      {.region_of_place = regions.of_item, .roots = ChooseRoots(regions, out, in), .flood = flood},
      work);
}

std::optional<Hierarchy> BuildHierarchy(const Graph& graph, const Arcs& arcs,
                                        InterruptibleWork& work) {
  const auto contraction = Contraction::Build(graph, arcs, work);
  if (contraction == nullptr) return std::nullopt;
  const Weights weights(*contraction, arcs, graph.meter(), work);
  const auto pruned = PrunedArcs::Build(graph, arcs, *contraction, weights, work);
  if (pruned == nullptr) return std::nullopt;
  return Hierarchy{contraction, pruned};
}

}  // namespace

GraphIndex::GraphIndex(const Graph& graph) {
  Quick quick = {Arcs::WithTurns(graph), LabelRegions(graph.data()), IndexPositions(graph), 0, {}};
  size_t bytes = quick.arcs.bytes() + BytesOf(quick.regions.of_item);
  if (quick.positions) {
    quick.cost_per_distance = LeastCostPerDistance(graph.data(), *quick.positions);
    bytes += quick.positions->bytes();
  }
  quick.charge = MemoryCharge(graph.meter(), bytes);
  quick_ = std::make_shared<const Quick>(std::move(quick));
}

// Landmarks take less.
size_t GraphIndex::MaxTableBytes(const Graph& graph) { return HierarchyBudget(graph).bytes(); }

// The separators' search, METIS's memory included, and the landmarks' floods need more, but have
// the room of the hierarchy, which does not exist then.
size_t GraphIndex::MaxWorkingBytes(const Graph& graph) { return 32 * HierarchyBudget(graph).size; }

std::shared_ptr<const GraphIndex> GraphIndex::Completed(const Graph& graph,
                                                        InterruptibleWork& work) const {
  GraphTables tables;
  tables.hierarchy = BuildHierarchy(graph, arcs(), work);
  if (!tables.hierarchy && !work.interrupted()) {
    tables.landmarks = PlaceLandmarks(graph, quick_->regions, work);
    tables.charge = MemoryCharge(graph.meter(), tables.landmarks->bytes());
  }
  if (work.interrupted()) return nullptr;
  auto index = std::make_shared<GraphIndex>(*this);
  index->tables_ = std::make_shared<const GraphTables>(std::move(tables));
  return index;
}

std::shared_ptr<const GraphIndex> GraphIndex::WithoutTables() const {
  auto index = std::make_shared<GraphIndex>(*this);
  index->tables_ = nullptr;
  return index;
}

}  // namespace pathfinder
