# Sets the lowest C++ standard, 17 or 20, for the .cu files of whoever links TARGET. The method depends
# on the consumer's CMake, so nothing here is exported and the installed package calls this again.
function(glcu_require_cuda_standard target standard)
  if(standard EQUAL 20 AND CMAKE_VERSION VERSION_LESS 3.25.2)
    # These versions do not know that nvcc has C++20, and silently ignore CUDA_STANDARD 20.
    target_compile_options(${target} INTERFACE
      $<BUILD_INTERFACE:$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-std=c++20>>)
  else()
    # Without the condition, a C++-only directory fails once another directory has enabled CUDA.
    target_compile_features(${target} INTERFACE
      $<BUILD_INTERFACE:$<$<BOOL:$<CUDA_COMPILER_ID>>:cuda_std_${standard}>>)
  endif()
endfunction()
