# Optimised, unlike the tests: brute force is where their time goes.
pathfinder_library(
  oracles
  SOURCES graph_oracle.cc grid_oracle.cc path_oracle.cc plain_geometry.cc plain_grid.cc
          random_requests.cc random_worlds.cc reference_grid.cc
  DEPS pathfinder_engine)
# The sanitizers are there to watch the engine, and would make the brute force ten times slower.
target_compile_options(pathfinder_oracles PRIVATE -O2 -fno-sanitize=all -U_GLIBCXX_ASSERTIONS)
