add_executable(warehouse warehouse.cc)
target_link_libraries(warehouse PRIVATE pathfinder::sdk)
pathfinder_configure(warehouse)
target_compile_options(warehouse PRIVATE -O0) # It spends its time waiting for the server.
