add_subdirectory(volume)
