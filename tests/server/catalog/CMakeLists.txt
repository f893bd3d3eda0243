pathfinder_test(
  catalog
  SOURCES cache_test.cc indexer_test.cc model_test.cc replica_test.cc store_failure_test.cc
          writes_test.cc
  DEPS pathfinder_catalog pathfinder_oracles pathfinder_test_postgres)
# Tests name only the fields of a request that they are about.
target_compile_options(catalog_test PRIVATE -Wno-missing-field-initializers)
