# Reproduces the failure of CMake 3.25.1's module with CUDA 13, whichever CMake runs the tests.
if(CMAKE_MINIMUM_REQUIRED_VERSION VERSION_GREATER_EQUAL 3.25)
  message(FATAL_ERROR "CMake 3.25.1 would look for the target CUDA::nvToolsExt here")
endif()
include(${CMAKE_ROOT}/Modules/FindCUDAToolkit.cmake)
