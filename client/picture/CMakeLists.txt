find_package(PNG REQUIRED)

pathfinder_library(
  picture
  SOURCES canvas.cc graph_png.cc grid_png.cc scene.cc terminal.cc
  DEPS pathfinder_formats PNG::PNG)
