pathfinder_library(
  sdk
  SOURCES channels.cc client.cc connection.cc outgoing.cc
  DEPS pathfinder_messages absl::status absl::statusor)
target_link_libraries(pathfinder_sdk PRIVATE gRPC::grpc++ absl::strings Threads::Threads)
target_include_directories(pathfinder_sdk
                           PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(pathfinder_sdk PUBLIC cxx_std_20)
set_target_properties(pathfinder_sdk PROPERTIES POSITION_INDEPENDENT_CODE ON)

# The names that find_package(pathfinder) gives, for projects that build this one as a part.
foreach(name IN ITEMS sdk messages proto)
  add_library(pathfinder::${name} ALIAS pathfinder_${name})
  set_target_properties(pathfinder_${name} PROPERTIES EXPORT_NAME ${name})
endforeach()
