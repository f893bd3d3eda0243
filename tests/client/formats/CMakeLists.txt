add_compile_definitions(PATHFINDER_SAMPLES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/samples")

pathfinder_test(
  formats
  SOURCES grid_file_test.cc image_test.cc ldtk_test.cc moving_ai_test.cc plain_grids_test.cc
          public_maps_test.cc tiled_test.cc
  DEPS pathfinder_formats)

if(PATHFINDER_BUILD_FUZZERS)
  add_executable(readers_fuzzer readers_fuzzer.cc)
  target_link_libraries(readers_fuzzer PRIVATE pathfinder_formats -fsanitize=fuzzer)
  pathfinder_configure(readers_fuzzer)
endif()
