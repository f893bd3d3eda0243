add_subdirectory(catalog)
add_subdirectory(engine)
add_subdirectory(runtime)
add_subdirectory(store)
