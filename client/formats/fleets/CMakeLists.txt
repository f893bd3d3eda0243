pathfinder_library(
  fleet_formats
  SOURCES agents.cc animation.cc
  DEPS pathfinder_grid_formats)
