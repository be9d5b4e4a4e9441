include(../cmake/glcu-find-cuda.cmake)
glcu_find_cuda(REQUIRED)
include(../cmake/glcu-cuda-standard.cmake)

# The JIT targets embed the headers that kernels include, and <glcu/jit.hpp> hands them to NVRTC, so
# a program that compiles kernels at run time needs no glcu files on the machine where it runs.
set(view_headers
  glcu/detail/base/channels.hpp
  glcu/detail/base/config.hpp
  glcu/detail/base/quantise.hpp
  glcu/detail/base/view_handles.hpp
  glcu/convert.hpp
  glcu/mip_sampler.hpp
  glcu/sampler.hpp
  glcu/span.hpp
  glcu/surface.hpp
  glcu/texel.hpp)
include(../cmake/EmbedFiles.cmake)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
glcu_embed_files(${generated}/glcu/detail/embedded_views.inc
  ${CMAKE_CURRENT_SOURCE_DIR} ${view_headers})

function(glcu_add_interface target public_name)
  add_library(${target} INTERFACE)
  add_library(glcu::${public_name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${public_name})
endfunction()

# The library, for consumers that compile as C++<standard> or later.
function(glcu_add_library target public_name standard)
  glcu_add_interface(${target} ${public_name})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  target_compile_features(${target} INTERFACE cxx_std_${standard})
  glcu_require_cuda_standard(${target} ${standard})
  target_compile_options(${target} INTERFACE $<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--extended-lambda>)
  target_compile_definitions(${target} INTERFACE
    $<$<BOOL:${GLCU_CHECKED}>:GLCU_CHECKED> $<$<BOOL:${GLCU_NVTX}>:GLCU_NVTX>)

  # Link the runtime that the consumer's CUDA_RUNTIME_LIBRARY names: Static (default), Shared or None.
  set(runtime "$<UPPER_CASE:$<TARGET_PROPERTY:CUDA_RUNTIME_LIBRARY>>")
  target_link_libraries(${target} INTERFACE
    CUDA::toolkit
    "$<$<STREQUAL:${runtime},SHARED>:CUDA::cudart>"
    "$<$<IN_LIST:x${runtime},x$<SEMICOLON>xSTATIC>:CUDA::cudart_static>"
    ${CMAKE_DL_LIBS})
endfunction()

# LIBRARY with NVRTC and the embedded headers.
function(glcu_add_jit_library target public_name library)
  glcu_add_interface(${target} ${public_name})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${generated}>)
  target_link_libraries(${target} INTERFACE ${library})
  # NVRTC is linked by its path, because CMake's CUDA::nvrtc would link libcuda too.
  if(CUDA_nvrtc_LIBRARY)
    target_link_libraries(${target} INTERFACE $<BUILD_INTERFACE:${CUDA_nvrtc_LIBRARY}>)
  endif()
endfunction()

glcu_add_library(glcu glcu 20)
glcu_add_library(glcu_cxx17 cxx17 17)
glcu_add_jit_library(glcu_jit jit glcu)
glcu_add_jit_library(glcu_jit_cxx17 jit_cxx17 glcu_cxx17)
