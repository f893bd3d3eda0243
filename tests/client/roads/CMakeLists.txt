pathfinder_test(
  roads
  SOURCES dimacs_test.cc edge_list_test.cc geojson_test.cc osm_test.cc
  DEPS pathfinder_roads)
