add_executable(web_bench EXCLUDE_FROM_ALL http_load.cc main.cc ../service/load.cc ../service/rig.cc)
target_link_libraries(web_bench PRIVATE pathfinder_web pathfinder_public_map absl::str_format)
# Those helpers are not optimised, and their copies of std::string's members would otherwise replace
# the standard library's inside protobuf and gRPC, as they do not in `pathfinder web`.
target_link_options(
  web_bench PRIVATE
  LINKER:--exclude-libs=libpathfinder_public_map.a:libpathfinder_server_process.a)
set_target_properties(web_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
pathfinder_configure(web_bench)
add_dependencies(benchmarks web_bench)

file(
  GENERATE
  OUTPUT ${PROJECT_BINARY_DIR}/tests/bin/console_bench
  CONTENT "#!/bin/sh
PATHFINDER_BIN_DIR='${PROJECT_BINARY_DIR}/bin' exec node '${CMAKE_CURRENT_SOURCE_DIR}/console.mjs'\n"
  FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
