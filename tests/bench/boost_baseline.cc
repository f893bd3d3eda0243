#include "tests/bench/boost_baseline.h"

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <map>
#include <numbers>
#include <set>

#include "tests/support/plain_geometry.h"
#include "tests/support/reference_grid.h"

namespace pathfinder::test {
namespace {

// A hexagon's half cells along its shifted row or column, and the number of that.
Cell InHalfCells(const PlainGrid& grid, Cell cell) {
  const Point centre = CentreOf(grid, cell);
  if (*grid.hexagons >= Stagger::kOddColumns) return {static_cast<int>(2 * centre.y), cell.x};
  return {static_cast<int>(2 * centre.x), cell.y};
}

}  // namespace

struct BoostEdge {
  double cost;
};
using BoostGraph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, BoostEdge,
                                       boost::no_property, uint32_t, uint32_t>;

// An exception is Boost's way to stop a search.
struct GoalReached {
  uint32_t vertex;
};

template <typename Base, typename IsGoal>
struct StopAtGoal : Base {
  explicit StopAtGoal(IsGoal test) : is_goal(test) {}
  void examine_vertex(uint32_t vertex, const BoostGraph& /*graph*/) const {
    if (is_goal(vertex)) throw GoalReached{vertex};
  }

  IsGoal is_goal;
};

struct BoostBaseline::State {
  void AddEdge(uint32_t from, uint32_t to, double cost) {
    ends.emplace_back(from, to);
    edges.push_back({cost});
  }

  void Finish(size_t vertices) {
    graph = BoostGraph(boost::edges_are_unsorted_multi_pass, ends.begin(), ends.end(),
                       edges.begin(), vertices);
    parents.resize(vertices);
    costs.resize(vertices);
    estimates.resize(vertices);
    colours.resize(vertices);
  }

  template <typename Value>
  auto MapOver(std::vector<Value>& values) {
    return boost::make_iterator_property_map(values.data(), boost::get(boost::vertex_index, graph));
  }

  auto Maps() {
    return boost::weight_map(boost::get(&BoostEdge::cost, graph))
        .predecessor_map(MapOver(parents))
        .distance_map(MapOver(costs))
        .color_map(MapOver(colours));
  }

  template <typename Search>
  double Find(uint32_t start, Search search) {
    try {
      search();
    } catch (const GoalReached& goal) {
      for (path = {goal.vertex}; path.back() != start;) path.push_back(parents[path.back()]);
      return costs[goal.vertex];
    }
    return kInfinity;
  }

  template <typename Heuristic>
  double AStar(uint32_t from, uint32_t to, Heuristic heuristic) {
    const auto is_goal = [to](uint32_t vertex) { return vertex == to; };
    const StopAtGoal<boost::default_astar_visitor, decltype(is_goal)> stop(is_goal);
    return Find(from, [&] {
      boost::astar_search(graph, from, heuristic,
                          Maps().rank_map(MapOver(estimates)).visitor(stop));
    });
  }

  uint32_t VertexAt(Site site) const {
    return vertex_of_cell[(site.level * height + site.cell.y) * width + site.cell.x];
  }

  std::vector<std::pair<uint32_t, uint32_t>> ends;
  std::vector<BoostEdge> edges;
  BoostGraph graph;
  std::vector<uint32_t> parents;
  std::vector<double> costs;
  std::vector<double> estimates;
  std::vector<boost::default_color_type> colours;
  std::vector<uint32_t> path;

  // For graphs. The vertices after the nodes' own each stand for an arrival that forbids a turn.
  uint32_t node_count = 0;
  std::vector<NodeId> node_of_arrival;

  // For grids, whose open cells alone are vertices.
  int width = 0;
  int height = 0;
  std::vector<uint32_t> vertex_of_cell;
  std::vector<Cell> cell_of_vertex;
  std::vector<Cell> hexagon_of_vertex;  // By InHalfCells. Empty among squares.
  double straight = kInfinity;
  double diagonal = 0;
};

BoostBaseline::BoostBaseline(const PlainGrid& grid) : state_(std::make_unique<State>()) {
  State& s = *state_;
  const ReferenceGrid map(grid, {}, std::nullopt);
  s.width = grid.width();
  s.height = grid.height();
  const std::vector<Site> sites = map.AllSites();
  for (const Site site : sites) {
    s.vertex_of_cell.push_back(s.cell_of_vertex.size());
    if (!map.IsOpen(site)) continue;
    s.cell_of_vertex.push_back(site.cell);
    if (grid.hexagons) s.hexagon_of_vertex.push_back(InHalfCells(grid, site.cell));
  }
  const auto add = [&](Site from, Site to, double cost) {
    if (cost != kInfinity) s.AddEdge(s.VertexAt(from), s.VertexAt(to), cost);
    return cost;
  };
  for (const Site site : sites) {
    for (int i = 0; i < 9; ++i) {
      const Site next = site + Cell{i % 3 - 1, i / 3 - 1};
      s.straight = std::min(s.straight, add(site, next, map.StepCost(site, next)));
    }
  }
  for (const Link& link : grid.links) {
    const Site start = SiteOf(link.start);
    const Site end = SiteOf(link.end);
    add(start, end, map.LinkCost(link, start, end));
    add(end, start, map.LinkCost(link, end, start));
  }
  const bool four_way = grid.header.movement.diagonals == Diagonals::kNever;
  s.diagonal = s.straight * (four_way ? 2 : std::numbers::sqrt2);
  s.Finish(s.cell_of_vertex.size());
}

BoostBaseline::BoostBaseline(const GraphData& graph) : state_(std::make_unique<State>()) {
  State& s = *state_;
  s.node_count = graph.node_count;
  std::vector<uint32_t> vertex_after = graph.heads;
  std::multimap<NodeId, uint32_t> arrivals;
  for (const uint32_t edge : std::set(graph.no_turn_from.begin(), graph.no_turn_from.end())) {
    vertex_after[edge] = s.node_count + s.node_of_arrival.size();
    s.node_of_arrival.push_back(graph.heads[edge]);
    arrivals.emplace(graph.heads[edge], edge);
  }
  std::set<std::pair<uint32_t, uint32_t>> forbidden;
  for (size_t i = 0; i < graph.no_turn_from.size(); ++i) {
    forbidden.emplace(graph.no_turn_from[i], graph.no_turn_to[i]);
  }
  for (uint32_t edge = 0; edge < graph.tails.size(); ++edge) {
    s.AddEdge(graph.tails[edge], vertex_after[edge], graph.costs[edge]);
    for (auto [it, end] = arrivals.equal_range(graph.tails[edge]); it != end; ++it) {
      if (forbidden.contains({it->second, edge})) continue;
      s.AddEdge(vertex_after[it->second], vertex_after[edge], graph.costs[edge]);
    }
  }
  s.Finish(s.node_count + s.node_of_arrival.size());
}

BoostBaseline::~BoostBaseline() = default;

double BoostBaseline::AStar(Cell start, Cell goal) {
  State& s = *state_;
  if (!s.hexagon_of_vertex.empty()) {
    const Cell end = s.hexagon_of_vertex[s.VertexAt(goal)];
    return s.AStar(s.VertexAt(start), s.VertexAt(goal), [&](uint32_t vertex) {
      const int halves = std::abs(s.hexagon_of_vertex[vertex].x - end.x);
      const int rows = std::abs(s.hexagon_of_vertex[vertex].y - end.y);
      return std::max(2 * rows, rows + halves) * s.straight / 2;
    });
  }
  return s.AStar(s.VertexAt(start), s.VertexAt(goal), [&](uint32_t vertex) {
    const int dx = std::abs(s.cell_of_vertex[vertex].x - goal.x);
    const int dy = std::abs(s.cell_of_vertex[vertex].y - goal.y);
    return std::abs(dx - dy) * s.straight + std::min(dx, dy) * s.diagonal;
  });
}

double BoostBaseline::Dijkstra(Site start, Site goal) {
  State& s = *state_;
  const uint32_t from = s.VertexAt(start);
  const auto is_goal = [to = s.VertexAt(goal)](uint32_t vertex) { return vertex == to; };
  const StopAtGoal<boost::default_dijkstra_visitor, decltype(is_goal)> stop(is_goal);
  return s.Find(from,
                [&] { boost::dijkstra_shortest_paths(s.graph, from, s.Maps().visitor(stop)); });
}

double BoostBaseline::Dijkstra(NodeId start, NodeId goal) {
  State& s = *state_;
  const auto is_goal = [&](uint32_t vertex) {
    return (vertex < s.node_count ? vertex : s.node_of_arrival[vertex - s.node_count]) == goal;
  };
  const StopAtGoal<boost::default_dijkstra_visitor, decltype(is_goal)> stop(is_goal);
  return s.Find(start,
                [&] { boost::dijkstra_shortest_paths(s.graph, start, s.Maps().visitor(stop)); });
}

size_t BoostBaseline::Flood(Cell start) {
  State& s = *state_;
  boost::dijkstra_shortest_paths(s.graph, s.VertexAt(start), s.Maps());
  return std::ranges::count_if(s.costs, [](double cost) { return cost < 1e300; });
}

}  // namespace pathfinder::test
