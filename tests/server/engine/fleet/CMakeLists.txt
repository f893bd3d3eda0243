pathfinder_test(
  fleet
  SOURCES cases_test.cc group_test.cc property_test.cc
  DEPS pathfinder_fleet_oracle)
