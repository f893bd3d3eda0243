add_executable(engine_bench EXCLUDE_FROM_ALL graphs.cc hexagons.cc main.cc measure.cc options.cc scaling.cc
                                             speed.cc)
target_link_libraries(engine_bench PRIVATE pathfinder_baseline Threads::Threads)
set_target_properties(engine_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                              ${PROJECT_BINARY_DIR}/tests/bin)
pathfinder_configure(engine_bench)
add_dependencies(benchmarks engine_bench)
