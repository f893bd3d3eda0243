pathfinder_library(
  grid
  SOURCES segment.cc square_tiling.cc straightening.cc jumps/jump_graph.cc jumps/jump_search.cc
          jumps/jumps.cc
  DEPS pathfinder_cells)
