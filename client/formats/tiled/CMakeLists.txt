find_package(pugixml CONFIG REQUIRED)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)

pathfinder_library(
  tiled
  SOURCES centres.cc document.cc doubts.cc map_lists.cc one_sided.cc outline.cc painter.cc palette.cc
          placement.cc properties.cc tile_data.cc tiled.cc tmx.cc warp_objects.cc
  DEPS pathfinder_formats PkgConfig::RE2 PkgConfig::ZSTD pugixml::pugixml ZLIB::ZLIB)
