// Road networks, real and generated.

#include <cmath>

#include "absl/strings/str_format.h"
#include "client/formats/roads/graph_file.h"
#include "tests/bench/boost_baseline.h"
#include "tests/bench/engine/measure.h"
#include "tests/bench/engine/sections.h"
#include "tests/support/public_data.h"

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

// A jittered lattice of two-way streets with a third of them missing, and a fast road in every 32.
GraphData RoadLikeGraph(uint32_t side) {
  std::mt19937 random(1);
  GraphData graph;
  graph.node_count = side * side;
  for (uint32_t node = 0; node < graph.node_count; ++node) {
    const uint32_t row = node / side;
    graph.x.push_back(node % side * 100.0 + Between(random, -40, 40));
    graph.y.push_back(row * 100.0 + Between(random, -40, 40));
  }
  const auto join = [&](NodeId a, NodeId b, bool fast) {
    if (!fast && OneIn(random, 3)) return;
    const double metres = std::hypot(graph.x[a] - graph.x[b], graph.y[a] - graph.y[b]);
    graph.tails.insert(graph.tails.end(), {a, b});
    graph.heads.insert(graph.heads.end(), {b, a});
    graph.costs.insert(graph.costs.end(), 2, metres / (fast ? 25 : 10));
  };
  for (NodeId node = 0; node < graph.node_count; ++node) {
    if (node % side > 0) join(node - 1, node, node / side % 32 == 0);
    if (node >= side) join(node - side, node, node % side % 32 == 0);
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

void BenchDrives(const std::string& place) {
  const roads::Network network =
      roads::ReadGraphFile(PublicDataDir() / "roads" / (place + ".osm.pbf")).value();
  const GraphData graph = {
      network.node_count, network.x,     network.y,          network.tails,
      network.heads,      network.costs, network.geographic, network.no_turn_from,
      network.no_turn_to};
  const MapHandle map = Indexed(MapOf(graph));
  std::vector<PathRequest> requests = RandomTrips(graph, 2000);
  // The engine may refuse a trip with no path at once, while Boost searches all that it can reach.
  std::erase_if(requests,
                [&](const PathRequest& request) { return !FindPath(On(map), request)->path; });
  BoostBaseline baseline(graph);
  const Timing boost = TimeQueries(requests.size(), 1, [&](size_t i) {
    return baseline.Dijkstra(std::get<NodeId>(requests[i].start),
                             std::get<NodeId>(requests[i].goals[0]));
  });
  const Timing ours = TimeEngine(map, requests);
  absl::PrintF("%s: %d nodes, %d forbidden turns, %d drives; %.0f expanded and %.1f us each\n",
               place, graph.node_count, graph.no_turn_from.size(), requests.size(), ours.expanded,
               ours.seconds * 1e6);
  ReportAtLeast(place + " by car, over Boost's Dijkstra", Speedup(ours, boost), 20);
}

}  // namespace

void BenchRoads() {
  if (PublicDataDir().empty()) {
    absl::PrintF("Skipped the roads: %s\n", kNoPublicData);
    return;
  }
  BenchDrives("andorra");
  BenchDrives("monaco");  // Smaller, but Andorra's file has no turn restrictions.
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
