find_package(PostgreSQL REQUIRED)
find_package(SQLite3 REQUIRED)

# Debian keeps the database's own programs off the PATH.
file(GLOB postgres_folders /usr/lib/postgresql/*/bin)
find_program(PATHFINDER_INITDB initdb PATHS ${postgres_folders})
get_filename_component(postgres_bin ${PATHFINDER_INITDB} DIRECTORY)

pathfinder_library(
  test_postgres
  SOURCES postgres_server.cc
  DEPS PostgreSQL::PostgreSQL absl::strings absl::time)
target_compile_definitions(pathfinder_test_postgres
                           PRIVATE PATHFINDER_POSTGRES_BIN="${postgres_bin}")

pathfinder_test(
  store
  SOURCES contract_test.cc postgres_test.cc records_test.cc sqlite_test.cc
  DEPS pathfinder_store pathfinder_test_postgres SQLite::SQLite3)
target_compile_definitions(store_test
                           PRIVATE PATHFINDER_FORMAT_1="${CMAKE_CURRENT_SOURCE_DIR}/format_1.sql")
