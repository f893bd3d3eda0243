pathfinder_library(
  map
  SOURCES footprint.cc geometry.cc graph.cc grid.cc limits.cc movement.cc rules.cc
  DEPS absl::status absl::statusor absl::strings absl::str_format absl::inlined_vector absl::hash)
