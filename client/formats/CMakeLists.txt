find_package(nlohmann_json CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(pugixml CONFIG REQUIRED)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
find_library(CSV_LIBRARY csv REQUIRED)

pathfinder_library(
  formats
  SOURCES cells.cc drawing.cc grid_file.cc grid_map.cc image.cc json.cc json_rows.cc ldtk.cc
          moving_ai.cc ros.cc saved_grid.cc scenario.cc spreadsheet.cc summary.cc table.cc text.cc
          tiled/document.cc tiled/outline.cc tiled/placement.cc tiled/tile_data.cc tiled/tiled.cc
          tiled/tmx.cc
  DEPS absl::function_ref absl::status absl::statusor absl::str_format absl::strings
       nlohmann_json::nlohmann_json PkgConfig::YAML PkgConfig::ZSTD PNG::PNG pugixml::pugixml
       ZLIB::ZLIB ${CSV_LIBRARY})
