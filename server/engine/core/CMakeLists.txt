find_package(nanoflann CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

pathfinder_library(
  core
  SOURCES geometry.cc limits.cc map.cc map_kind.cc movement.cc questions/explanation.cc
          questions/flow_field.cc questions/matrix.cc questions/path.cc questions/query.cc
          questions/random_places.cc questions/reachable.cc questions/sight.cc records/format_1.cc
          records/records.cc search/landmarks.cc search/point_index.cc search/scratch.cc
  DEPS pathfinder_base absl::flat_hash_map absl::flat_hash_set absl::function_ref absl::hash
       absl::inlined_vector absl::str_format absl::strings)
target_link_libraries(pathfinder_core PRIVATE nanoflann::nanoflann PkgConfig::xxhash)
