find_package(CUDAToolkit 12.5 REQUIRED)
include(../cmake/glcu-cuda-standard.cmake)

add_library(glcu INTERFACE)
add_library(glcu::glcu ALIAS glcu)
target_include_directories(glcu INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_features(glcu INTERFACE cxx_std_20)
glcu_require_cuda_20(glcu)
target_compile_options(glcu INTERFACE $<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--extended-lambda>)
target_compile_definitions(glcu INTERFACE $<$<BOOL:${GLCU_CHECKED}>:GLCU_CHECKED>)

# Link the runtime that the consumer's CUDA_RUNTIME_LIBRARY names: Static (default), Shared or None.
set(runtime "$<UPPER_CASE:$<TARGET_PROPERTY:CUDA_RUNTIME_LIBRARY>>")
target_link_libraries(glcu INTERFACE
  CUDA::toolkit
  "$<$<STREQUAL:${runtime},SHARED>:CUDA::cudart>"
  "$<$<IN_LIST:x${runtime},x$<SEMICOLON>xSTATIC>:CUDA::cudart_static>"
  ${CMAKE_DL_LIBS})
