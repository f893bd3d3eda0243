pathfinder_test(
  query
  SOURCES grid_property_test.cc
  DEPS pathfinder_oracles)
