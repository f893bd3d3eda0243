find_path(RECAST_INCLUDE_DIR recastnavigation/Recast.h REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(DETOUR_TILE_CACHE_LIBRARY DetourTileCache REQUIRED)

pathfinder_library(
  mesh_formats
  SOURCES detour/bake.cc detour/containers.cc detour/fastlz.cc detour/tile_cache.cc detour/tiles.cc
          exports/gltf.cc exports/gltf_data.cc exports/godot.cc exports/obj.cc exports/polyanya.cc
          mesh_file.cc recognise.cc summary.cc
          surface/convex.cc surface/draft.cc surface/finish.cc surface/plan.cc surface/stitch.cc
          surface/stray_links.cc surface/weld.cc
  DEPS pathfinder_formats absl::flat_hash_map ${DETOUR_TILE_CACHE_LIBRARY} ${DETOUR_LIBRARY}
       ${RECAST_LIBRARY})
target_include_directories(pathfinder_mesh_formats SYSTEM PUBLIC ${RECAST_INCLUDE_DIR})
# A file is read once, and -O3 would double the time to compile.
target_compile_options(pathfinder_mesh_formats PRIVATE $<$<CONFIG:Release>:-O1>)
