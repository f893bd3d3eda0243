pathfinder_library(
  search
  SOURCES arcs.cc bitmap.cc grid_view.cc jumps.cc moves.cc open_cells.cc
  DEPS pathfinder_map absl::function_ref)
