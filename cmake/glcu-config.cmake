include(CMakeFindDependencyMacro)
find_dependency(CUDAToolkit 12.5)

include(${CMAKE_CURRENT_LIST_DIR}/glcu-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/glcu-cuda-standard.cmake)
glcu_require_cuda_20(glcu::glcu)
