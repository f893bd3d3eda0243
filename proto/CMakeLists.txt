# pathfinder_generate_protos(TARGET [GRPC] PROTOS ...) compiles .proto files, named from the current
# source folder, into TARGET. Their headers appear under `generated/` in the current build folder.
function(pathfinder_generate_protos target)
  cmake_parse_arguments(ARG "GRPC" "" "PROTOS" ${ARGN})
  set(out ${CMAKE_CURRENT_BINARY_DIR}/generated)
  file(MAKE_DIRECTORY ${out})
  list(TRANSFORM ARG_PROTOS REPLACE "\\.proto$" "" OUTPUT_VARIABLE stems)
  list(TRANSFORM stems PREPEND ${out}/)
  if(ARG_GRPC)
    list(TRANSFORM stems APPEND .grpc)
    set(options --grpc_out=${out} --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>)
  else()
    set(options --cpp_out=${out})
  endif()
  list(TRANSFORM stems APPEND .pb.cc OUTPUT_VARIABLE sources)
  list(TRANSFORM stems APPEND .pb.h OUTPUT_VARIABLE headers)
  add_custom_command(
    OUTPUT ${sources} ${headers}
    COMMAND protobuf::protoc -I. ${options} ${ARG_PROTOS}
    DEPENDS ${ARG_PROTOS}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    VERBATIM)
  target_sources(${target} PRIVATE ${sources} ${headers})
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${out}>)
  if(ARG_GRPC)
    # Stubs only forward to gRPC, so optimising them harder buys nothing.
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  else()
    # Each file of messages defines the same static names.
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
  endif()
endfunction()

set(services pathfinder/v1/map_service.proto pathfinder/v1/path_service.proto)

# The messages alone, for code that makes no calls: "pathfinder/v1/map.pb.h" and the like.
add_library(pathfinder_messages STATIC)
pathfinder_generate_protos(pathfinder_messages PROTOS pathfinder/v1/map.proto ${services})
target_link_libraries(pathfinder_messages PUBLIC protobuf::libprotobuf)

# The messages and the stubs: "pathfinder/v1/map_service.grpc.pb.h" and the like.
add_library(pathfinder_proto STATIC)
pathfinder_generate_protos(pathfinder_proto GRPC PROTOS ${services})
target_link_libraries(pathfinder_proto PUBLIC pathfinder_messages gRPC::grpc++)

set_target_properties(pathfinder_messages pathfinder_proto PROPERTIES POSITION_INDEPENDENT_CODE ON)
