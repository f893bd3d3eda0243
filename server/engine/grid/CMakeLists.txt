pathfinder_library(
  grid
  SOURCES grid_kind.cc grid_map.cc index/cell_places.cc index/grid_index.cc index/grid_tables.cc
          index/jump_graph.cc index/regions.cc index/two_way_steps.cc questions/flow_field.cc
          questions/matrix.cc questions/path.cc questions/reachable.cc questions/segment.cc
          questions/shaping.cc questions/sight.cc search/goal_set.cc search/grid_estimate.cc
          search/grid_query.cc search/grid_search.cc search/jump_search.cc search/nearby.cc
          search/route.cc search/step_search.cc spaces/bitmap.cc spaces/grid_view.cc spaces/jumps.cc
          spaces/moves.cc spaces/open_cells.cc values/footprint.cc values/grid.cc values/rules.cc
          values/tiled_bytes.cc
  DEPS pathfinder_core)
