find_package(nlohmann_json CONFIG REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)

pathfinder_library(
  runtime
  SOURCES byte_budget.cc container_limits.cc fair_queue.cc logging.cc long_work.cc metrics.cc
          scratch_pool.cc turnstile.cc worker_pool.cc
  DEPS pathfinder_core absl::flat_hash_map absl::time absl::node_hash_map absl::statusor absl::strings
       spdlog::spdlog Threads::Threads)
target_link_libraries(pathfinder_runtime PRIVATE nlohmann_json::nlohmann_json prometheus-cpp::pull)
