// How graphs scale.

#include <stdexcept>

#include "absl/strings/str_format.h"
#include "server/engine/graph/index/graph_index.h"
#include "tests/bench/engine/measure.h"
#include "tests/bench/engine/sections.h"
#include "tests/bench/road_like_graph.h"

namespace pathfinder::test {
namespace {

std::vector<PathRequest> RandomTrips(const GraphData& graph, int count) {
  std::mt19937 random(1);
  const auto any_node = [&] { return static_cast<NodeId>(random() % graph.node_count); };
  std::vector<PathRequest> requests(count);
  for (PathRequest& request : requests) {
    request.start = any_node();
    request.goals = {any_node()};
  }
  return requests;
}

// Each node has edges to three others anywhere, so no few nodes separate it.
GraphData TangledGraph(uint32_t nodes) {
  std::mt19937 random(1);
  GraphData graph;
  graph.node_count = nodes;
  for (uint32_t edge = 0; edge < 3 * nodes; ++edge) {
    graph.tails.push_back(edge / 3);
    graph.heads.push_back(random() % nodes);
    graph.costs.push_back(Between(random, 1, 100));
  }
  return graph;
}

struct GraphFigures {
  double upload;
  double index;
  double query;
  double bytes;
};

GraphFigures MeasureGraph(uint32_t side) {
  const GraphData graph = RoadLikeGraph(side);
  MapHandle map;
  GraphFigures figures{};
  figures.upload = ColdSeconds([&] { map = MapOf(graph); });
  figures.index = ColdSeconds([&] { map = Indexed(map); });
  figures.query = TimeEngine(map, RandomTrips(graph, 400)).seconds;
  figures.bytes = map->memory_bytes();
  absl::PrintF("%7d nodes: upload %.0f ms, index %.0f ms, query %.0f us, %.0f MB\n",
               graph.node_count, figures.upload * 1e3, figures.index * 1e3, figures.query * 1e6,
               figures.bytes / 1e6);
  return figures;
}

}  // namespace

void BenchTangledGraphs() {
  for (const uint32_t nodes : {100'000, 1'000'000}) {
    const MapHandle map = MapOf(TangledGraph(nodes));
    const auto& graph = dynamic_cast<const GraphMap&>(*map);
    Scratch scratch;
    InterruptibleWork work(scratch, NeverInterrupt);
    const double trying = ColdSeconds([&] {
      if (Contraction::Build(graph.graph(), graph.index().arcs(), work))
        throw std::runtime_error("a tangle got a hierarchy");
    });
    const double indexing = ColdSeconds([&] { Indexed(map); });
    absl::PrintF("%7d nodes: index %.0f ms, of which %.0f ms before giving up the hierarchy\n",
                 nodes, indexing * 1e3, trying * 1e3);
  }
}

void BenchLargeGraphs() {
  // "Near ten times", with room for a logarithm and for caches.
  constexpr double kNearTen = 15;
  const GraphFigures small = MeasureGraph(316);
  const GraphFigures large = MeasureGraph(1000);
  ReportAtMost("Ten times the nodes: upload time", large.upload / small.upload, kNearTen);
  ReportAtMost("Ten times the nodes: index time", large.index / small.index, kNearTen);
  ReportAtMost("Ten times the nodes: query time", large.query / small.query, kNearTen);
  ReportAtMost("Ten times the nodes: memory", large.bytes / small.bytes, kNearTen);
}

}  // namespace pathfinder::test
