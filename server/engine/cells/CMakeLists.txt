pathfinder_library(
  cells
  SOURCES grid_map.cc stored_grid.cc index/cell_landmarks.cc index/drift.cc index/grid_index.cc
          index/grid_tables.cc index/landmark_repair.cc index/link_hops.cc index/region_runs.cc
          index/regions.cc index/two_way_steps.cc questions/fleet.cc questions/flow_field.cc
          questions/matrix.cc questions/path.cc questions/random_places.cc questions/reachable.cc
          questions/remarks.cc questions/shaping.cc questions/sight.cc questions/snapping.cc
          search/flight.cc search/goal_set.cc search/grid_estimate.cc search/grid_query.cc
          search/grid_search.cc search/hop_search.cc search/nearby.cc search/step_search.cc
          search/tile_search.cc spaces/bitmap.cc spaces/grid_view.cc spaces/moves.cc
          spaces/neighbours.cc spaces/open_cells.cc spaces/penalty_field.cc tiles/kernels.cc
          tiles/row_memory.cc tiles/tile_matrix.cc tiles/tile_table.cc values/footprint.cc
          values/grid.cc values/grid_edits.cc values/levels.cc values/links.cc values/rules.cc
          values/tiled_bytes.cc
  DEPS pathfinder_core)
