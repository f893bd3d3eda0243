# Optimised, unlike the tests: brute force is where their time goes.
pathfinder_library(
  mesh_oracle
  SOURCES oracle.cc sample_meshes.cc
  DEPS pathfinder_mesh pathfinder_mesh_formats)
target_compile_options(pathfinder_mesh_oracle PRIVATE $<$<CONFIG:Release>:-O1>)

pathfinder_test(
  mesh
  SOURCES cases_test.cc property_test.cc questions_test.cc values_test.cc
  DEPS pathfinder_mesh_oracle)
