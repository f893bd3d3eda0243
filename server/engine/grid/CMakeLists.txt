pathfinder_library(
  grid
  SOURCES segment.cc square_tiling.cc straightening.cc jumps/corner_numbers.cc jumps/jump_graph.cc jumps/jump_search.cc
          jumps/jumps.cc
  DEPS pathfinder_cells)
