add_subdirectory(fleets)
add_subdirectory(meshes)
add_subdirectory(roads)

add_compile_definitions(PATHFINDER_SAMPLES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/samples")

pathfinder_test(
  formats
  SOURCES grids/grid_file_test.cc grids/image_test.cc grids/ldtk_test.cc grids/moving_ai_test.cc
          grids/plain_grids_test.cc grids/public_maps_test.cc grids/worlds/levels_test.cc
          grids/worlds/link_table_test.cc grids/worlds/seams_test.cc grids/worlds/warps_test.cc
          tiled/barred_steps_test.cc tiled/classes_test.cc tiled/doubts_test.cc
          tiled/hexagons_test.cc tiled/offsets_test.cc tiled/tiled_test.cc
  DEPS pathfinder_grid_formats)

if(PATHFINDER_BUILD_FUZZERS)
  add_executable(readers_fuzzer readers_fuzzer.cc)
  target_link_libraries(readers_fuzzer PRIVATE pathfinder_grid_formats -fsanitize=fuzzer)
  pathfinder_configure(readers_fuzzer)
endif()
