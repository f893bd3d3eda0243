add_executable(chase chase.cc)
target_link_libraries(chase PRIVATE pathfinder::sdk)
pathfinder_configure(chase)
