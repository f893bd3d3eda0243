add_subdirectory(map)
add_subdirectory(search)
add_subdirectory(index)
add_subdirectory(query)
