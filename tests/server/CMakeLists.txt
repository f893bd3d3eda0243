add_subdirectory(catalog)
add_subdirectory(query)
add_subdirectory(runtime)
add_subdirectory(store)
