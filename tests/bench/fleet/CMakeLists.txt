add_executable(fleet_bench EXCLUDE_FROM_ALL groups.cc main.cc plans.cc ../engine/measure.cc)
target_link_libraries(fleet_bench PRIVATE pathfinder_baseline pathfinder_fleet_oracle)
set_target_properties(fleet_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                             ${PROJECT_BINARY_DIR}/tests/bin)
pathfinder_configure(fleet_bench)
add_dependencies(benchmarks fleet_bench)
