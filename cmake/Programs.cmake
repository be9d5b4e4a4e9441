# Settings shared by the demos, tests and benchmarks. The library itself needs none of them.

option(GLCU_WERROR "Treat warnings as errors" OFF)
set(GLCU_SANITIZE "" CACHE STRING "Sanitizers for the C++ files, such as address,undefined or thread")

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  execute_process(COMMAND nvidia-smi -L RESULT_VARIABLE no_gpu OUTPUT_QUIET ERROR_QUIET)
  if(no_gpu EQUAL 0)
    set(CMAKE_CUDA_ARCHITECTURES native CACHE STRING "CUDA architectures")
  else()
    # The driver compiles this PTX for Turing and every later card.
    set(CMAKE_CUDA_ARCHITECTURES 75-virtual CACHE STRING "CUDA architectures")
  endif()
endif()
enable_language(C CUDA)
glcu_find_cuda(REQUIRED)
find_package(Threads REQUIRED)

include(${CMAKE_CURRENT_LIST_DIR}/Python.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Unity.cmake)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_EXTENSIONS OFF)
if(CMAKE_VERSION VERSION_LESS 3.25.2) # It ignores CUDA_STANDARD 20.
  add_compile_options(
    $<$<AND:$<COMPILE_LANGUAGE:CUDA>,$<EQUAL:$<TARGET_PROPERTY:CUDA_STANDARD>,20>>:-std=c++20>)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${GLCU_WERROR})

add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wconversion;-Wshadow>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra,-Wshadow>"
  # Designated initialisers leave out the members that keep their defaults.
  "$<$<COMPILE_LANGUAGE:CXX>:-Wno-missing-field-initializers>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wno-missing-field-initializers>")

# Installed programs find their libraries in ../lib. Unlike RUNPATH, RPATH also applies to indirect
# dependencies. NVRTC is loaded from this machine's toolkit, or from the default place on another.
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib ${CUDAToolkit_LIBRARY_DIR} /usr/local/cuda/lib64)
add_link_options(LINKER:--disable-new-dtags)

# Error messages name source files. Relative names keep the build machine's paths out of packages.
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-fmacro-prefix-map=\\\"${PROJECT_SOURCE_DIR}/\\\"=>")

# Drop unused code and compress the kernels, to keep bundles small.
add_compile_options(
  "$<$<COMPILE_LANGUAGE:C,CXX>:-ffunction-sections;-fdata-sections>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xfatbin=-compress-all>")
add_link_options(LINKER:--gc-sections LINKER:--as-needed)

if(GLCU_SANITIZE)
  add_compile_options(
    "$<$<COMPILE_LANGUAGE:CXX>:-fsanitize=${GLCU_SANITIZE};-fno-sanitize-recover=all>"
    "$<$<COMPILE_LANGUAGE:CXX>:-fno-omit-frame-pointer>")
  add_link_options(-fsanitize=${GLCU_SANITIZE})
  add_library(glcu_keep_libraries STATIC ${CMAKE_CURRENT_LIST_DIR}/keep_libraries.c)
  link_libraries($<BUILD_INTERFACE:glcu_keep_libraries>)
  add_link_options("LINKER:--whole-archive,$<TARGET_FILE:glcu_keep_libraries>,--no-whole-archive")
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # g++ 12 falsely warns of overlapping copies in std::string's operator+, and of bad pointers in
  # std::vector's destructor.
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict;-Wno-free-nonheap-object>"
    "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wno-restrict,-Wno-free-nonheap-object>")
endif()
