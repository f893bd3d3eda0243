find_package(SQLite3 REQUIRED)

pathfinder_test(
  catalog
  SOURCES cache_test.cc failover_test.cc indexer_test.cc migration_test.cc model_test.cc
          replica_test.cc retry_test.cc slow_edit_test.cc store_failure_test.cc worlds_test.cc writes_test.cc
  DEPS pathfinder_catalog pathfinder_oracles pathfinder_test_postgres SQLite::SQLite3)
target_compile_definitions(catalog_test
                           PRIVATE PATHFINDER_FORMAT_1="${CMAKE_CURRENT_SOURCE_DIR}/format_1/")
# Tests name only the fields of a request that they are about.
target_compile_options(catalog_test PRIVATE -Wno-missing-field-initializers)
