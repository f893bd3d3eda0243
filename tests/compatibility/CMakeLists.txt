if(NOT PATHFINDER_WITH_GRPC)
  return()
endif()

# Built as a user's program is: with the SDK's public headers alone, and none of our warnings.
add_executable(sdk_user_1_0 v1.0/sdk_user.cc)
target_link_libraries(sdk_user_1_0 PRIVATE pathfinder::sdk)
target_compile_options(sdk_user_1_0 PRIVATE -O0)
set_target_properties(sdk_user_1_0 PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                              ${PROJECT_BINARY_DIR}/tests/bin)

pathfinder_test(
  compatibility
  SOURCES sdk_test.cc
  DEPS pathfinder_server_process)
target_compile_definitions(compatibility_test
                           PRIVATE PATHFINDER_SDK_USER_1_0="$<TARGET_FILE:sdk_user_1_0>")
add_dependencies(compatibility_test sdk_user_1_0)
