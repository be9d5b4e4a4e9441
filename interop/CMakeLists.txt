include(../cmake/glcu-find-cuda.cmake)
glcu_find_cuda(REQUIRED)
include(../cmake/glcu-cuda-standard.cmake)

add_library(glcu INTERFACE)
add_library(glcu::glcu ALIAS glcu)
target_include_directories(glcu INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_features(glcu INTERFACE cxx_std_20)
glcu_require_cuda_20(glcu)
target_compile_options(glcu INTERFACE $<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--extended-lambda>)
target_compile_definitions(glcu INTERFACE
  $<$<BOOL:${GLCU_CHECKED}>:GLCU_CHECKED> $<$<BOOL:${GLCU_NVTX}>:GLCU_NVTX>)

# ResourceState the runtime that the consumer's CUDA_RUNTIME_LIBRARY names: Static (default), Shared or None.
set(runtime "$<UPPER_CASE:$<TARGET_PROPERTY:CUDA_RUNTIME_LIBRARY>>")
target_link_libraries(glcu INTERFACE
  CUDA::toolkit
  "$<$<STREQUAL:${runtime},SHARED>:CUDA::cudart>"
  "$<$<IN_LIST:x${runtime},x$<SEMICOLON>xSTATIC>:CUDA::cudart_static>"
  ${CMAKE_DL_LIBS})

# glcu::jit adds NVRTC, by its file: CMake's CUDA::nvrtc would link libcuda too.
# It embeds the headers that kernels include, and <glcu/jit.hpp> hands them to NVRTC, so a program
# that compiles kernels at run time needs no glcu files on the machine where it runs.
set(view_headers
  glcu/detail/base/config.hpp
  glcu/convert.hpp
  glcu/sampler.hpp
  glcu/span.hpp
  glcu/surface.hpp
  glcu/texel.hpp)
include(../cmake/EmbedFiles.cmake)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
glcu_embed_files(${generated}/glcu/detail/embedded_views.inc
  ${CMAKE_CURRENT_SOURCE_DIR} ${view_headers})

add_library(glcu_jit INTERFACE)
add_library(glcu::jit ALIAS glcu_jit)
set_target_properties(glcu_jit PROPERTIES EXPORT_NAME jit)
target_include_directories(glcu_jit INTERFACE $<BUILD_INTERFACE:${generated}>)
target_link_libraries(glcu_jit INTERFACE glcu)
if(CUDA_nvrtc_LIBRARY)
  target_link_libraries(glcu_jit INTERFACE $<BUILD_INTERFACE:${CUDA_nvrtc_LIBRARY}>)
endif()
