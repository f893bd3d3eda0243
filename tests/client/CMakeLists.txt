add_subdirectory(formats)
add_subdirectory(picture)
add_subdirectory(roads)
