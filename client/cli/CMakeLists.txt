find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

add_executable(
  pathfinder
  arguments/connection_flags.cc
  arguments/edits.cc
  arguments/flags.cc
  arguments/parse.cc
  commands/batch.cc
  commands/bench.cc
  commands/change.cc
  commands/find.cc
  commands/fleet.cc
  commands/group.cc
  commands/inspect.cc
  commands/load.cc
  commands/query.cc
  commands/questions.cc
  commands/scenario.cc
  commands/upload.cc
  commands/verdict.cc
  commands/web.cc
  core/output.cc
  main.cc
  maps/canvas.cc
  maps/convert.cc
  maps/dropped_map.cc
  maps/graph_upload.cc
  maps/grid_upload.cc
  maps/map_files.cc
  maps/mesh_scene.cc
  maps/mesh_upload.cc)
pathfinder_configure(pathfinder)
target_compile_definitions(pathfinder PRIVATE PATHFINDER_VERSION="${PROJECT_VERSION}")
# Flags and messages are not worth the time that -O3 takes over them.
target_compile_options(pathfinder PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(
  pathfinder
  PRIVATE pathfinder_sdk
          pathfinder_fleet_formats
          pathfinder_grid_formats
          pathfinder_mesh_formats
          pathfinder_picture
          pathfinder_roads
          pathfinder_web
          CLI11::CLI11
          nlohmann_json::nlohmann_json
          absl::cleanup
          absl::str_format
          absl::time)
