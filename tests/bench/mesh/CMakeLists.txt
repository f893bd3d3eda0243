add_executable(mesh_bench EXCLUDE_FROM_ALL detour.cc main.cc terrain.cc)
target_link_libraries(mesh_bench PRIVATE pathfinder_mesh_oracle)
set_target_properties(mesh_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                            ${PROJECT_BINARY_DIR}/tests/bin)
pathfinder_configure(mesh_bench)
add_dependencies(benchmarks mesh_bench)
