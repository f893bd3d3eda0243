find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

set(PATHFINDER_TESTS_LEFT_OUT "" CACHE STRING "The NAME of each NAME_test that ctest will not run")

# The programs that ctest runs, and only what those need.
add_custom_target(test_programs)

# pathfinder_test(NAME SOURCES ... DEPS ...) defines the program NAME_test and lists its cases.
function(pathfinder_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;DEPS" ${ARGN})
  add_executable(${name}_test ${ARG_SOURCES})
  target_link_libraries(${name}_test PRIVATE ${ARG_DEPS} GTest::gmock_main absl::statusor)
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                ${PROJECT_BINARY_DIR}/tests/bin)
  pathfinder_configure(${name}_test)
  # Optimising GoogleTest's macros takes longer than it saves.
  target_compile_options(${name}_test PRIVATE -O0)
  if(NOT name IN_LIST PATHFINDER_TESTS_LEFT_OUT)
    add_dependencies(test_programs ${name}_test)
    gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
  endif()
endfunction()

# What `./dev bench` builds. Each program that it stands for is tests/bin/NAME_bench.
add_custom_target(benchmarks)

add_subdirectory(support)
add_subdirectory(server)
add_subdirectory(client)
add_subdirectory(e2e)
add_subdirectory(docker)
add_subdirectory(compatibility)
add_subdirectory(bench)
