# find_package(CUDAToolkit), with a workaround for CMake 3.25.1 (Debian 12). In a project that requires
# CMake 3.25, that version fails on any toolkit without nvToolsExt, such as CUDA 13.
macro(glcu_find_cuda)
  set(glcu_minimum_cmake ${CMAKE_MINIMUM_REQUIRED_VERSION})
  set(CMAKE_MINIMUM_REQUIRED_VERSION 3.24)
  find_package(CUDAToolkit 12.0 ${ARGN})
  set(CMAKE_MINIMUM_REQUIRED_VERSION ${glcu_minimum_cmake})
  unset(glcu_minimum_cmake)
endmacro()
