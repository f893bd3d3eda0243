find_package(nanoflann CONFIG REQUIRED)

pathfinder_library(
  index
  SOURCES cell_places.cc chains.cc graph_index.cc grid_index.cc grid_tables.cc indexed_map.cc
          jump_graph.cc landmarks.cc point_index.cc regions.cc two_way_steps.cc
  DEPS pathfinder_search nanoflann::nanoflann)
