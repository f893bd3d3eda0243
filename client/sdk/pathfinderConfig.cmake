# find_package(pathfinder) defines pathfinder::sdk, and for those who prefer plain gRPC,
# pathfinder::proto (stubs and messages) and pathfinder::messages.
include(CMakeFindDependencyMacro)

# gRPC's own package needs the C language to find its dependencies.
enable_language(C)
find_dependency(Threads)
find_dependency(absl CONFIG)
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_dependency(Protobuf)
endif()
find_dependency(gRPC CONFIG)

include(${CMAKE_CURRENT_LIST_DIR}/pathfinderTargets.cmake)
