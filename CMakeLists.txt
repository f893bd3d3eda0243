cmake_minimum_required(VERSION 3.25)
project(
  pathfinder
  VERSION 1.1.0
  DESCRIPTION "A gRPC service that answers shortest-path queries on cached maps"
  LANGUAGES C CXX)

option(PATHFINDER_BUILD_PROGRAMS "Build the server and the command, not only the SDK"
       ${PROJECT_IS_TOP_LEVEL})
option(PATHFINDER_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(PATHFINDER_WITH_GRPC "Build the targets that need gRPC; off for TSan and the fuzzers" ON)
option(PATHFINDER_WARNINGS_AS_ERRORS "Fail on a compiler warning" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(Threads REQUIRED)
find_package(absl CONFIG REQUIRED)
if(PATHFINDER_WITH_GRPC)
  # Only Protobuf's own package knows what versions from 22 on link; Debian 12's has none.
  find_package(Protobuf CONFIG QUIET)
  if(NOT Protobuf_FOUND)
    find_package(Protobuf REQUIRED)
  endif()
  find_package(gRPC CONFIG REQUIRED)
endif()

# Compiler settings for the project's own code, kept from generated code and from SDK users.
function(pathfinder_configure target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # A fused multiply-add rounds differently, and every machine must pick the same path.
  target_compile_options(
    ${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor
                      $<$<BOOL:${PATHFINDER_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

# pathfinder_library(NAME SOURCES ... DEPS ...) defines the static library pathfinder_NAME.
function(pathfinder_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;DEPS" ${ARGN})
  add_library(pathfinder_${name} STATIC ${ARG_SOURCES})
  target_link_libraries(pathfinder_${name} PUBLIC ${ARG_DEPS})
  pathfinder_configure(pathfinder_${name})
endfunction()

if(PATHFINDER_WITH_GRPC)
  add_subdirectory(proto)
endif()
if(PATHFINDER_BUILD_PROGRAMS)
  add_subdirectory(server)
endif()
add_subdirectory(client)
if(PATHFINDER_BUILD_PROGRAMS AND PATHFINDER_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
