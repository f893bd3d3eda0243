add_subdirectory(core)
add_subdirectory(cells)
add_subdirectory(fleet)
add_subdirectory(graph)
add_subdirectory(grid)
add_subdirectory(hex)
add_subdirectory(mesh)

pathfinder_library(
  engine
  SOURCES kinds.cc
  DEPS pathfinder_fleet pathfinder_graph pathfinder_grid pathfinder_hex pathfinder_mesh)
