# Builds glcu::viewer with the flags and the relative paths that it has in the main project, so that
# ccache can reuse that project's objects. Include this last, since it changes the directory's flags.

cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH PROJECT_SOURCE_DIR)
unset(CMAKE_CXX_VISIBILITY_PRESET)
unset(CMAKE_CUDA_VISIBILITY_PRESET)
include(${PROJECT_SOURCE_DIR}/cmake/Programs.cmake)
add_subdirectory(${PROJECT_SOURCE_DIR}/viewer viewer)
