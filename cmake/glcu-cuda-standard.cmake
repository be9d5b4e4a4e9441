# Makes the .cu files of whoever links the target C++20. The way depends on the consumer's CMake, so
# the installed package calls this again and nothing here is exported.
function(glcu_require_cuda_20 target)
  if(CMAKE_VERSION VERSION_LESS 3.25.2)
    # These do not know that nvcc has C++20, and silently ignore CUDA_STANDARD 20.
    target_compile_options(${target} INTERFACE
      $<BUILD_INTERFACE:$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-std=c++20>>)
  else()
    # The feature is an error in a folder of C++ alone, once any other folder has enabled CUDA.
    target_compile_features(${target} INTERFACE
      $<BUILD_INTERFACE:$<$<BOOL:$<CUDA_COMPILER_ID>>:cuda_std_20>>)
  endif()
endfunction()
