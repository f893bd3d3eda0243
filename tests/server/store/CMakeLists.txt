find_package(PostgreSQL REQUIRED)
find_package(SQLite3 REQUIRED)

pathfinder_library(
  test_postgres
  SOURCES postgres_server.cc
  DEPS PostgreSQL::PostgreSQL absl::strings absl::time)

pathfinder_test(
  store
  SOURCES contract_test.cc full_disk_test.cc postgres_test.cc sqlite_test.cc
  DEPS pathfinder_store pathfinder_test_postgres SQLite::SQLite3)
