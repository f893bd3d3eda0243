if(NOT PATHFINDER_WITH_GRPC)
  return()
endif()

# Starts the real server, and speaks bare HTTP/2 to it.
pathfinder_library(server_process SOURCES raw_connection.cc server_process.cc
                   DEPS absl::strings absl::time)
target_compile_definitions(pathfinder_server_process
                           PRIVATE PATHFINDER_SERVER_PROGRAM="$<TARGET_FILE:pathfinder-server>")
add_dependencies(pathfinder_server_process pathfinder-server)

# Calls it, without making its users compile gRPC's headers.
pathfinder_library(service_client SOURCES messages.cc service_client.cc
                   DEPS pathfinder_server_process pathfinder_messages absl::statusor gRPC::grpc++)
pathfinder_library(
  public_map
  SOURCES public_map.cc
  DEPS pathfinder_service_client pathfinder_grid_formats)
target_compile_options(pathfinder_public_map PRIVATE -O0)
target_compile_options(pathfinder_server_process PRIVATE -O0)
target_compile_options(pathfinder_service_client PRIVATE -O1)

pathfinder_test(
  service
  SOURCES access_test.cc
          batch_test.cc
          bad_input_test.cc
          cases_test.cc
          concurrency_test.cc
          fleet_test.cc
          map_service_test.cc
          mesh_test.cc
          monitoring_test.cc
          overload_test.cc
          program_test.cc
          scenario_test.cc
          transport_test.cc
          worlds_test.cc
  DEPS pathfinder_fleet_oracle pathfinder_public_map)

pathfinder_test(
  crash
  SOURCES durability_test.cc edit_queue_test.cc replicas_test.cc
  DEPS pathfinder_service_client pathfinder_oracles pathfinder_test_postgres)

pathfinder_test(
  memory
  SOURCES memory_test.cc
  DEPS pathfinder_counted_new pathfinder_oracles pathfinder_service_client)
