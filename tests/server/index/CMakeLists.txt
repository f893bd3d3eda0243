pathfinder_test(
  index
  SOURCES indexed_map_test.cc two_way_steps_test.cc
  DEPS pathfinder_oracles)
