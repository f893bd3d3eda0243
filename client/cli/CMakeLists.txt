find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

add_executable(
  pathfinder
  bench.cc
  canvas.cc
  change.cc
  connection_flags.cc
  convert.cc
  find.cc
  flags.cc
  inspect.cc
  load.cc
  main.cc
  output.cc
  parse.cc
  query.cc
  questions.cc
  scenario.cc
  upload.cc)
pathfinder_configure(pathfinder)
target_compile_definitions(pathfinder PRIVATE PATHFINDER_VERSION="${PROJECT_VERSION}")
# Flags and messages are not worth the time that -O3 takes over them.
target_compile_options(pathfinder PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(
  pathfinder
  PRIVATE pathfinder_sdk
          pathfinder_formats
          pathfinder_picture
          pathfinder_roads
          CLI11::CLI11
          nlohmann_json::nlohmann_json
          absl::cleanup
          absl::str_format
          absl::time)
