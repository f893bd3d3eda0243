pathfinder_library(
  hex
  SOURCES hex_tiling.cc segment.cc
  DEPS pathfinder_cells)
