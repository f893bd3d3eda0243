pathfinder_test(
  fleet_formats
  SOURCES agents_test.cc animation_test.cc
  DEPS pathfinder_fleet_formats)
