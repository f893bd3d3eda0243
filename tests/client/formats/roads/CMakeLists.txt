pathfinder_test(
  roads
  SOURCES data_frames_test.cc dimacs_test.cc edge_list_test.cc geojson_test.cc osm_files_test.cc
          osm_test.cc turns_test.cc
  DEPS pathfinder_roads)

if(PATHFINDER_BUILD_FUZZERS)
  add_executable(graphs_fuzzer graphs_fuzzer.cc)
  target_link_libraries(graphs_fuzzer PRIVATE pathfinder_roads -fsanitize=fuzzer)
  pathfinder_configure(graphs_fuzzer)
endif()
