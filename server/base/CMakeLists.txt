pathfinder_library(
  base
  SOURCES memory_account.cc
  DEPS absl::core_headers absl::function_ref absl::status absl::statusor)
