add_compile_definitions(PATHFINDER_MESH_SAMPLES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/samples")

pathfinder_test(
  mesh_formats
  SOURCES bake_test.cc damage_test.cc detour_test.cc exports_test.cc public_meshes_test.cc
          surface_test.cc
  DEPS pathfinder_mesh_formats)

if(PATHFINDER_BUILD_FUZZERS)
  add_executable(meshes_fuzzer meshes_fuzzer.cc)
  target_link_libraries(meshes_fuzzer PRIVATE pathfinder_mesh_formats -fsanitize=fuzzer)
  pathfinder_configure(meshes_fuzzer)
endif()
