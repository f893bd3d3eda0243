pathfinder_test(
  picture
  SOURCES geometry_test.cc mesh_test.cc png_test.cc terminal_test.cc
  DEPS pathfinder_grid_formats pathfinder_picture)
