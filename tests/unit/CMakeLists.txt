add_subdirectory(common)
add_subdirectory(volume)
add_subdirectory(library)
add_subdirectory(simulation)
