# `cmake --install` and CPack: both programs, the .proto files and the SDK.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/pathfinder)
install(
  TARGETS pathfinder_sdk pathfinder_messages pathfinder_proto
  EXPORT pathfinderTargets
  INCLUDES
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT pathfinderTargets NAMESPACE pathfinder:: DESTINATION ${package_dir})
write_basic_package_version_file(pathfinderConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES sdk/pathfinderConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/pathfinderConfigVersion.cmake
        DESTINATION ${package_dir})
install(
  DIRECTORY sdk/include/ ${PROJECT_SOURCE_DIR}/proto/ ${PROJECT_BINARY_DIR}/proto/generated/
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}
  FILES_MATCHING
  PATTERN *.h
  PATTERN *.proto)
install(TARGETS pathfinder pathfinder-server)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Pathfinder project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only programs that use the SDK need these.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libabsl-dev, libgrpc++-dev, libprotobuf-dev, protobuf-compiler, protobuf-compiler-grpc")
include(CPack)
