pathfinder_test(
  index
  SOURCES indexed_map_test.cc
  DEPS pathfinder_oracles)
