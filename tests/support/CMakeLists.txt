# Optimised, unlike the tests: brute force is where their time goes.
pathfinder_library(
  oracles
  SOURCES graph_oracle.cc grid_oracle.cc path_oracle.cc plain_geometry.cc plain_grid.cc
          random_requests.cc random_worlds.cc reference_grid.cc
  DEPS pathfinder_engine)
pathfinder_library(
  fleet_oracle
  SOURCES fleet_oracle.cc
  DEPS pathfinder_oracles)
