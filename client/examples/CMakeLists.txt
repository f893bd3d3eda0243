add_executable(tower_defence tower_defence/tower_defence.cc)
target_link_libraries(tower_defence PRIVATE pathfinder::sdk)
pathfinder_configure(tower_defence)

add_subdirectory(chase)
add_subdirectory(warehouse)
