find_package(SQLite3 REQUIRED)
find_package(PostgreSQL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

pathfinder_library(
  store
  SOURCES database.cc postgres.cc postgres_connection.cc records.cc schema.cc sql_store.cc
          sqlite.cc store.cc tables.cc
  DEPS pathfinder_map absl::time Threads::Threads)
target_link_libraries(pathfinder_store PRIVATE SQLite::SQLite3 PostgreSQL::PostgreSQL
                                               PkgConfig::zstd PkgConfig::xxhash)
