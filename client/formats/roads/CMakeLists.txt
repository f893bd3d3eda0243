find_package(BZip2 REQUIRED)
find_package(EXPAT REQUIRED)
find_path(OSMIUM_INCLUDE_DIR osmium/version.hpp REQUIRED)
find_path(PROTOZERO_INCLUDE_DIR protozero/version.hpp REQUIRED)

pathfinder_library(
  roads
  SOURCES edge_lists/csv_edges.cc edge_lists/dimacs.cc edge_lists/json_edges.cc
          edge_lists/line_string.cc edge_lists/numbers.cc edge_lists/records.cc geojson.cc
          graph_file.cc network/islands.cc network/parts.cc osm/elements/element.cc
          osm/elements/json.cc osm/elements/pbf.cc osm/elements/xml.cc osm/osm.cc osm/profile.cc
          osm/speed_limits.cc osm/turns/local_roads.cc osm/turns/restrictions.cc
          osm/turns/u_turns.cc packing/packed_file.cc
  DEPS pathfinder_formats absl::flat_hash_map BZip2::BZip2 EXPAT::EXPAT Threads::Threads ZLIB::ZLIB)
target_include_directories(pathfinder_roads SYSTEM PUBLIC ${OSMIUM_INCLUDE_DIR}
                                                          ${PROTOZERO_INCLUDE_DIR})
# libosmium's headers take long to optimise fully, and a file is read once.
target_compile_options(pathfinder_roads PRIVATE $<$<CONFIG:Release>:-O1>)
