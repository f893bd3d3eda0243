pathfinder_test(
  query
  SOURCES cases_test.cc graph_test.cc grid_property_test.cc limits_test.cc
  DEPS pathfinder_oracles)
