if(PATHFINDER_BUILD_PROGRAMS)
  add_subdirectory(formats)
  add_subdirectory(picture)
endif()
