find_package(SQLite3 REQUIRED)
find_package(PostgreSQL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

pathfinder_library(
  store
  SOURCES compression.cc store.cc sql/database.cc sql/disk_room.cc sql/migrations.cc
          sql/postgres.cc sql/postgres_connection.cc sql/schema.cc sql/sql_store.cc sql/sqlite.cc
          sql/tables.cc
  DEPS pathfinder_base absl::cleanup absl::cord absl::strings absl::str_format absl::time
       Threads::Threads)
target_link_libraries(pathfinder_store PRIVATE SQLite::SQLite3 PostgreSQL::PostgreSQL
                                               PkgConfig::zstd)
