add_library(pathfinder_base INTERFACE)
target_link_libraries(pathfinder_base INTERFACE absl::core_headers absl::status absl::statusor)
