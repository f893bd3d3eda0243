pathfinder_test(
  runtime
  SOURCES budgets_test.cc container_limits_test.cc fair_queue_test.cc logging_test.cc
          long_work_test.cc worker_pool_test.cc
  DEPS pathfinder_runtime)
