add_subdirectory(base)
add_subdirectory(engine)
add_subdirectory(store)
add_subdirectory(catalog)
add_subdirectory(runtime)

add_library(pathfinder_counted_new OBJECT counted_new.cc)
target_link_libraries(pathfinder_counted_new PUBLIC pathfinder_base)
pathfinder_configure(pathfinder_counted_new)

if(PATHFINDER_WITH_GRPC)
  add_subdirectory(rpc)

  find_package(CLI11 CONFIG REQUIRED)
  add_executable(pathfinder-server flags.cc main.cc)
  target_link_libraries(pathfinder-server PRIVATE pathfinder_counted_new pathfinder_engine
                                                  pathfinder_rpc CLI11::CLI11 absl::synchronization)
  target_compile_definitions(pathfinder-server PRIVATE PATHFINDER_VERSION="${PROJECT_VERSION}")
  pathfinder_configure(pathfinder-server)
  # This code runs once, and optimising CLI11 takes long. At -O0 its copies of std::string's members
  # would slow every call, since they replace the standard library's in protobuf and gRPC too.
  target_compile_options(pathfinder-server PRIVATE $<$<CONFIG:Release>:-O1>)
endif()
