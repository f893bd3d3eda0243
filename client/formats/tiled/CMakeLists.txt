find_package(pugixml CONFIG REQUIRED)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)

pathfinder_library(
  tiled
  SOURCES document.cc outline.cc placement.cc tile_data.cc tiled.cc tmx.cc
  DEPS pathfinder_formats PkgConfig::ZSTD pugixml::pugixml ZLIB::ZLIB)
