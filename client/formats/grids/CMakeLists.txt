find_package(PNG REQUIRED)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-cpp)

pathfinder_library(
  grid_formats
  SOURCES grid_file.cc image.cc ldtk.cc moving_ai.cc plain/drawing.cc plain/json_rows.cc
          plain/spreadsheet.cc regions.cc ros.cc saved_grid.cc scenario.cc summary.cc
          worlds/level_names.cc worlds/link_columns.cc worlds/link_table.cc worlds/seams.cc
          worlds/stack.cc worlds/terrains.cc worlds/warps.cc worlds/world.cc
  DEPS pathfinder_formats pathfinder_tiled PkgConfig::YAML PNG::PNG)
