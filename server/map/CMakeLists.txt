pathfinder_library(
  map
  SOURCES geometry.cc graph.cc grid.cc limits.cc movement.cc
  DEPS absl::status absl::statusor absl::strings absl::str_format absl::inlined_vector)
