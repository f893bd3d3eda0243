find_package(nlohmann_json CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(ZLIB REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

pathfinder_library(
  formats
  SOURCES cells.cc closed_sides.cc comments.cc grid_map.cc json.cc lattice.cc layer_names.cc
          table.cc text.cc
  DEPS absl::function_ref absl::status absl::statusor absl::str_format absl::strings
       nlohmann_json::nlohmann_json ${CSV_LIBRARY})

add_subdirectory(tiled)
add_subdirectory(grids)
add_subdirectory(roads)
add_subdirectory(meshes)
add_subdirectory(fleets)
