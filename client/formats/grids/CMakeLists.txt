find_package(PNG REQUIRED)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-cpp)

pathfinder_library(
  grid_formats
  SOURCES grid_file.cc image.cc ldtk.cc moving_ai.cc plain/drawing.cc plain/json_rows.cc
          plain/spreadsheet.cc ros.cc saved_grid.cc scenario.cc summary.cc
  DEPS pathfinder_formats pathfinder_tiled PkgConfig::YAML PNG::PNG)
