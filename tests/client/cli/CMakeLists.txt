pathfinder_test(
  cli
  SOURCES access_test.cc batch_test.cc docs_test.cc examples_test.cc find_test.cc fleet_test.cc
          load_test.cc
          maps_test.cc meshes_test.cc package_test.cc public_grids_test.cc questions_test.cc
          roads_test.cc upload_worlds_test.cc worlds_test.cc
  DEPS pathfinder_fleet_oracle pathfinder_server_process pathfinder_roads)
target_compile_definitions(
  cli_test PRIVATE PATHFINDER_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                   PATHFINDER_BINARY_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(cli_test pathfinder pathfinder_proto chase tower_defence warehouse)
