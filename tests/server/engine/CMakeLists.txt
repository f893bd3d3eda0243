add_subdirectory(fleet)
add_subdirectory(mesh)

pathfinder_test(
  engine
  SOURCES core/limits_test.cc core/open_list_test.cc core/records_test.cc core/values_test.cc
          graph/graph_test.cc graph/questions_test.cc graph/snap_test.cc grid/cases_test.cc
          grid/grid_map_test.cc grid/property_test.cc grid/tiles_test.cc grid/two_way_steps_test.cc
          worlds/cases_test.cc worlds/property_test.cc worlds/values_test.cc
  DEPS pathfinder_oracles pathfinder_store)
