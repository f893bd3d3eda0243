find_package(Boost CONFIG REQUIRED)

pathfinder_library(
  baseline
  SOURCES boost_baseline.cc made_maps.cc workload.cc
  DEPS pathfinder_oracles pathfinder_grid_formats Boost::headers)
set_target_properties(pathfinder_baseline PROPERTIES EXCLUDE_FROM_ALL ON)

add_subdirectory(engine)
add_subdirectory(fleet)
add_subdirectory(mesh)
if(PATHFINDER_WITH_GRPC)
  add_subdirectory(service)
  add_subdirectory(web)
endif()
