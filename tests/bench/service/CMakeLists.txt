# Programs that load the real server over loopback. None is built by default.
function(pathfinder_service_program name)
  cmake_parse_arguments(ARG "" "" "SOURCES;DEPS" ${ARGN})
  add_executable(${name} EXCLUDE_FROM_ALL ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARG_DEPS} pathfinder_service_client absl::str_format)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  pathfinder_configure(${name})
endfunction()

pathfinder_service_program(
  service_bench
  SOURCES calls.cc checks.cc grid_rig.cc grids.cc live_worlds.cc load.cc main.cc pressure.cc rig.cc
          roads.cc
  DEPS pathfinder_baseline pathfinder_public_map pathfinder_roads)
add_dependencies(benchmarks service_bench)

pathfinder_service_program(soak SOURCES pod.cc soak.cc traffic.cc)
pathfinder_service_program(request_fuzzer SOURCES request_fuzzer.cc traffic.cc)
