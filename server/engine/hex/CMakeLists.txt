pathfinder_library(
  hex
  SOURCES hex_tiling.cc jump_search.cc segment.cc
  DEPS pathfinder_cells)
