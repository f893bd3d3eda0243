pathfinder_test(
  map
  SOURCES map_test.cc
  DEPS pathfinder_oracles)
