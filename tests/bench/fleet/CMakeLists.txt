if(NOT PATHFINDER_WITH_GRPC)
  return()
endif()

add_executable(fleet_bench EXCLUDE_FROM_ALL groups.cc main.cc plans.cc service.cc
                                            ../engine/measure.cc)
target_link_libraries(fleet_bench PRIVATE pathfinder_baseline pathfinder_fleet_oracle
                                          pathfinder_public_map)
set_target_properties(fleet_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                             ${PROJECT_BINARY_DIR}/tests/bin)
pathfinder_configure(fleet_bench)
target_compile_options(fleet_bench PRIVATE -O0) # It only calls what it measures.
add_dependencies(benchmarks fleet_bench)
