add_subdirectory(common)
add_subdirectory(minimal)
add_subdirectory(volume)
add_subdirectory(doctor)
