#include "client/formats/roads/osm/turns/local_roads.h"

#include <algorithm>
#include <set>

#include "absl/container/flat_hash_map.h"
#include "client/formats/roads/network/parts.h"

namespace pathfinder::roads {
namespace {

// A route never goes back to an earlier one.
enum class Stage : uint8_t { kLeaving, kPassing, kArriving };

// Marks `edges`, and all that allowed turns lead to from them over edges that `accept` takes.
template <typename Filter>
std::vector<bool> Spread(const RoadGraph& graph, const Junctions& junctions,
                         std::vector<uint32_t> edges, bool forward, Filter accept) {
  std::vector<bool> marked(graph.edge_count());
  for (const uint32_t edge : edges) marked[edge] = true;
  while (!edges.empty()) {
    const uint32_t edge = edges.back();
    edges.pop_back();
    for (const uint32_t next : forward ? junctions.After(edge) : junctions.Before(edge)) {
      const bool is_allowed = forward ? junctions.Allows(edge, next) : junctions.Allows(next, edge);
      if (marked[next] || !is_allowed || !accept(next)) continue;
      marked[next] = true;
      edges.push_back(next);
    }
  }
  return marked;
}

// For each island, one edge of its largest set of public edges that all lead to each other.
std::vector<uint32_t> FindMainRoads(const RoadGraph& graph, const Junctions& junctions) {
  std::vector<uint32_t> from;
  std::vector<uint32_t> to;
  for (uint32_t edge = 0; edge < graph.edge_count(); ++edge) {
    for (const uint32_t next : junctions.After(edge)) {
      if (graph.local[edge] || graph.local[next] || !junctions.Allows(edge, next)) continue;
      from.push_back(edge);
      to.push_back(next);
    }
  }
  const Parts parts = StrongParts(graph.edge_count(), from, to);
  const Parts islands = PartsIgnoringDirection(graph);
  absl::flat_hash_map<uint32_t, uint32_t> best;  // By island.
  for (uint32_t edge = 0; edge < graph.edge_count(); ++edge) {
    if (graph.local[edge]) continue;
    uint32_t& main = best.try_emplace(islands.of_node[graph.tails[edge]], edge).first->second;
    if (parts.SizeAt(edge) > parts.SizeAt(main)) main = edge;
  }
  std::vector<uint32_t> edges;
  edges.reserve(best.size());
  for (const auto& [island, edge] : best) edges.push_back(edge);
  return edges;
}

// The local edges, and the public ones that need them: forward to be reached, backward to be left.
std::vector<bool> FindDependents(const RoadGraph& graph, const Junctions& junctions,
                                 const std::vector<uint32_t>& main_roads, bool forward) {
  const std::vector<bool> served = Spread(graph, junctions, main_roads, forward,
                                          [&](uint32_t edge) { return !graph.local[edge]; });
  std::vector<uint32_t> local;
  for (uint32_t edge = 0; edge < graph.edge_count(); ++edge) {
    if (graph.local[edge]) local.push_back(edge);
  }
  return Spread(graph, junctions, std::move(local), forward,
                [&](uint32_t edge) { return !served[edge]; });
}

// Copies edges for each stage that they serve, and returns the stage of every edge.
std::vector<Stage> CopyForStages(RoadGraph& graph) {
  const Junctions junctions(graph);
  const std::vector<uint32_t> main_roads = FindMainRoads(graph, junctions);
  const std::vector<bool> arrives = FindDependents(graph, junctions, main_roads, /*forward=*/true);
  const std::vector<bool> leaves = FindDependents(graph, junctions, main_roads, /*forward=*/false);
  std::vector<uint32_t> unbound;
  for (uint32_t edge = 0; edge < leaves.size(); ++edge) {
    if (!leaves[edge]) unbound.push_back(edge);
  }
  const std::vector<bool> passes = Spread(graph, junctions, std::move(unbound), /*forward=*/true,
                                          [&](uint32_t edge) { return !graph.local[edge]; });
  std::vector<Stage> stages(graph.edge_count());
  const auto copy = [&](uint32_t edge, Stage stage) {
    graph.Copy(edge);
    stages.push_back(stage);
  };
  for (uint32_t edge = 0; edge < leaves.size(); ++edge) {
    stages[edge] = passes[edge] ? Stage::kPassing : Stage::kLeaving;
    if (passes[edge] && leaves[edge]) copy(edge, Stage::kLeaving);
    if (arrives[edge]) copy(edge, Stage::kArriving);
  }
  return stages;
}

}  // namespace

void ForbidThroughTraffic(RoadGraph& graph) {
  if (std::ranges::count(graph.local, true) == 0) return;
  const uint32_t first_copy = graph.edge_count();
  const std::vector<Stage> stages = CopyForStages(graph);
  std::set<uint32_t> nodes;
  for (uint32_t copy = first_copy; copy < graph.edge_count(); ++copy) {
    nodes.insert({graph.tails[copy], graph.heads[copy]});
  }
  const auto uncopied = [&](uint32_t edge) {
    return edge < first_copy ? edge : graph.originals[edge];
  };
  Junctions junctions(graph);
  // Collected first, since a copy inherits only the turns that were forbidden before.
  std::vector<Turn> turns;
  for (const uint32_t node : nodes) {
    for (const uint32_t from : junctions.Into(node)) {
      for (const uint32_t to : junctions.OutOf(node)) {
        if (stages[from] > stages[to] || !junctions.Allows(uncopied(from), uncopied(to))) {
          turns.emplace_back(from, to);
        }
      }
    }
  }
  for (const auto& [from, to] : turns) junctions.Forbid(from, to);
}

}  // namespace pathfinder::roads
