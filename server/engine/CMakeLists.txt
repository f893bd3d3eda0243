add_subdirectory(core)
add_subdirectory(graph)
add_subdirectory(grid)

pathfinder_library(
  engine
  SOURCES kinds.cc
  DEPS pathfinder_graph pathfinder_grid)
