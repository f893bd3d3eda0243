# Shared, since hierarchy/separator.cc replaces some of its functions.
find_library(METIS_LIBRARY NAMES libmetis.so REQUIRED)

pathfinder_library(
  graph
  SOURCES edge_costs.cc graph.cc graph_kind.cc graph_map.cc hierarchy/climb.cc
          hierarchy/contraction.cc hierarchy/dissection.cc hierarchy/potentials.cc
          hierarchy/pruned_arcs.cc hierarchy/separator.cc hierarchy/sweep.cc hierarchy/weights.cc
          index/arcs.cc index/edge_index.cc
          index/graph_index.cc index/graph_tables.cc index/straight_line_bound.cc
          questions/fleet.cc questions/matrix.cc questions/path.cc questions/random_places.cc
          questions/reachable.cc search/graph_query.cc search/graph_search.cc
          search/terminals.cc search/trip.cc
  DEPS pathfinder_core)
target_link_libraries(pathfinder_graph PRIVATE ${METIS_LIBRARY})
