add_library(pathfinder_web INTERFACE)
