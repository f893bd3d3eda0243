find_package(nlohmann_json CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_library(MICROHTTPD_LIBRARY microhttpd REQUIRED)

set(console ${CMAKE_CURRENT_SOURCE_DIR}/console)
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${console}/*.css ${console}/*.js ${console}/*.svg)
set(assets /=${console}/index.html)
foreach(file IN LISTS files)
  file(RELATIVE_PATH url ${CMAKE_CURRENT_SOURCE_DIR} ${file})
  list(APPEND assets /${url}=${file})
endforeach()
foreach(name IN ITEMS bridge.obj castle.txt)
  set(file ${PROJECT_SOURCE_DIR}/client/examples/maps/${name})
  list(APPEND files ${file})
  list(APPEND assets /console/samples/${name}=${file})
endforeach()
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/generated/assets.cc)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${embedded} "-DFILES=${assets}" -P
          ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${console}/index.html ${files}
  VERBATIM)
set_source_files_properties(${embedded} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

pathfinder_library(
  web
  SOURCES cached_types.cc
          calls.cc
          dropped_files.cc
          gateway.cc
          http/body.cc
          http/exchange.cc
          http/gzip.cc
          http/server.cc
          http/sockets.cc
          http/watchdog.cc
          json_codec.cc
          origins.cc
          ${embedded}
  DEPS pathfinder_sdk absl::cleanup absl::function_ref absl::strings nlohmann_json::nlohmann_json
       ZLIB::ZLIB ${MICROHTTPD_LIBRARY})
# A call's time goes to gRPC, protobuf and the kernel.
target_compile_options(pathfinder_web PRIVATE $<$<CONFIG:Release>:-O1>)
