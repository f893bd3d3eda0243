pathfinder_library(
  catalog
  SOURCES catalog.cc family.cc flow_field_cache.cc index_queue.cc indexer.cc loader.cc map_cache.cc
          upkeep.cc validation.cc writes.cc
  DEPS pathfinder_query pathfinder_store)
