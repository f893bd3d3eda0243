if(NOT PATHFINDER_WITH_GRPC)
  return()
endif()

find_package(SQLite3 REQUIRED)

pathfinder_test(
  compatibility
  SOURCES sdk_test.cc store_test.cc
  DEPS pathfinder_service_client SQLite::SQLite3)
target_compile_definitions(compatibility_test
                           PRIVATE PATHFINDER_RELEASES="${CMAKE_CURRENT_SOURCE_DIR}/")

# Built as a user's program is: with the SDK's public headers alone, and none of our warnings.
foreach(release IN ITEMS 1.0 1.1)
  string(REPLACE . _ suffix ${release})
  set(program sdk_user_${suffix})
  add_executable(${program} v${release}/sdk_user.cc)
  target_link_libraries(${program} PRIVATE pathfinder::sdk)
  target_compile_options(${program} PRIVATE -O0)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                              ${PROJECT_BINARY_DIR}/tests/bin)
  target_compile_definitions(compatibility_test
                             PRIVATE PATHFINDER_SDK_USER_${suffix}="$<TARGET_FILE:${program}>")
  add_dependencies(compatibility_test ${program})
endforeach()
