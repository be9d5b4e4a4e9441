include(${CMAKE_CURRENT_LIST_DIR}/glcu-find-cuda.cmake)
glcu_find_cuda(QUIET)
if(NOT CUDAToolkit_FOUND)
  set(glcu_FOUND FALSE)
  set(glcu_NOT_FOUND_MESSAGE "glcu needs CUDA 12.0 or later; name its folder in CUDAToolkit_ROOT")
  return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/glcu-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/glcu-cuda-standard.cmake)
glcu_require_cuda_standard(glcu::glcu 20)
glcu_require_cuda_standard(glcu::cxx17 17)

# NVRTC is linked by its path, because CMake's CUDA::nvrtc would link libcuda too.
if(CUDA_nvrtc_LIBRARY)
  set_property(TARGET glcu::jit PROPERTY INTERFACE_LINK_LIBRARIES glcu::glcu ${CUDA_nvrtc_LIBRARY})
  set_property(TARGET glcu::jit_cxx17
    PROPERTY INTERFACE_LINK_LIBRARIES glcu::cxx17 ${CUDA_nvrtc_LIBRARY})
endif()

# The viewer is an optional component, because it is compiled: find_package(glcu COMPONENTS viewer).
if("viewer" IN_LIST glcu_FIND_COMPONENTS)
  include(${CMAKE_CURRENT_LIST_DIR}/glcu-viewer-targets.cmake OPTIONAL RESULT_VARIABLE glcu_viewer_FOUND)
  if(NOT glcu_viewer_FOUND AND glcu_FIND_REQUIRED_viewer)
    set(glcu_FOUND FALSE)
    set(glcu_NOT_FOUND_MESSAGE "glcu was installed without its viewer; build it with GLCU_BUILD_VIEWER=ON")
  endif()
endif()
