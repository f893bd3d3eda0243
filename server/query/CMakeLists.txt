pathfinder_library(
  query
  SOURCES flow_field.cc goal_set.cc graph_path.cc graph_query.cc graph_search.cc grid_estimate.cc
          grid_path.cc grid_query.cc grid_search.cc jump_search.cc matrix.cc nearby.cc path.cc
          query.cc reachable.cc route.cc segment.cc shaping.cc sight.cc step_search.cc
  DEPS pathfinder_index absl::flat_hash_map absl::flat_hash_set)
