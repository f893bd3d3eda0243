pathfinder_library(
  mesh
  SOURCES mesh_edits.cc mesh_kind.cc mesh_map.cc index/corner_graph.cc index/corners.cc
          index/explorer.cc index/graph_queries.cc index/hub_labels.cc index/hub_order.cc
          index/hub_queries.cc index/mesh_index.cc index/sightings.cc index/sweep.cc
          questions/matrix.cc questions/mesh_query.cc questions/path.cc questions/random_places.cc
          questions/remarks.cc questions/shaping.cc questions/sight.cc search/aim.cc
          search/cheapest_route.cc search/cone_search.cc search/cone_search_borders.cc
          search/cone_search_folds.cc search/gates.cc search/line_of_sight.cc search/locating.cc
          search/lookouts.cc search/patches.cc search/reach.cc search/straight_walk.cc
          search/view.cc surface/blocker.cc surface/box_tree.cc surface/convex_parts.cc
          surface/cutting.cc surface/faces.cc surface/fold_turns.cc surface/ground.cc
          surface/outlines.cc surface/passages.cc surface/pockets.cc surface/recutting.cc
          surface/surface.cc values/plane.cc values/polygons.cc
  DEPS pathfinder_core)
# A square root is then one instruction, with no branch to set errno.
target_compile_options(pathfinder_mesh PRIVATE -fno-math-errno)
