find_package(PostgreSQL REQUIRED)
find_package(SQLite3 REQUIRED)

pathfinder_library(
  test_postgres
  SOURCES postgres_server.cc
  DEPS PostgreSQL::PostgreSQL absl::strings absl::time)

pathfinder_test(
  store
  SOURCES contract_test.cc postgres_test.cc records_test.cc sqlite_test.cc
  DEPS pathfinder_store pathfinder_test_postgres SQLite::SQLite3)
target_compile_definitions(store_test
                           PRIVATE PATHFINDER_FORMAT_1="${CMAKE_CURRENT_SOURCE_DIR}/format_1.sql")
