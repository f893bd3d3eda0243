find_package(PNG REQUIRED)

pathfinder_library(
  picture
  SOURCES canvas.cc footprint.cc geometry.cc graph_png.cc grid_png.cc level_painter.cc
          mesh_picture.cc mesh_scene.cc palette.cc scene.cc screen.cc terminal.cc
  DEPS pathfinder_formats PNG::PNG)
