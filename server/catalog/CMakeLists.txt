pathfinder_library(
  catalog
  SOURCES catalog.cc upkeep.cc validation.cc writes.cc cache/family.cc cache/flow_field_cache.cc
          cache/loader.cc cache/map_cache.cc indexing/index_queue.cc indexing/indexer.cc
  DEPS pathfinder_core pathfinder_store)
