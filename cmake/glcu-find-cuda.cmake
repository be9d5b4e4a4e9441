# find_package(CUDAToolkit), for every CMake. That of Debian 12 fails on a toolkit without
# nvToolsExt, such as CUDA 13, in any project that asks for CMake 3.25.
macro(glcu_find_cuda)
  set(glcu_minimum_cmake ${CMAKE_MINIMUM_REQUIRED_VERSION})
  set(CMAKE_MINIMUM_REQUIRED_VERSION 3.24)
  find_package(CUDAToolkit 12.5 ${ARGN})
  set(CMAKE_MINIMUM_REQUIRED_VERSION ${glcu_minimum_cmake})
  unset(glcu_minimum_cmake)
endmacro()
