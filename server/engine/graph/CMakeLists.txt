pathfinder_library(
  graph
  SOURCES graph.cc graph_kind.cc graph_map.cc index/arcs.cc index/chains.cc index/graph_index.cc
          questions/matrix.cc questions/path.cc questions/random_places.cc questions/reachable.cc
          search/graph_query.cc search/graph_search.cc
  DEPS pathfinder_core)
