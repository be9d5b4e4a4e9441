# The Python package's extension module. pip builds this project through pyproject.toml.
cmake_minimum_required(VERSION 3.25)
project(glcu_python LANGUAGES CXX)

option(GLCU_WERROR "Treat warnings as errors" OFF)
option(GLCU_PYTHON_STAND_IN "Also link the module with the stand-in for CUDA, for the tests" OFF)

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module
  OPTIONAL_COMPONENTS Development.SABIModule)
find_package(nanobind CONFIG REQUIRED)

include(packaging/FindNvcc.cmake)
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(for_every_card TRUE)
endif()
enable_language(CUDA)
if(for_every_card)
  # Machine code also runs on the later cards of its family. The driver compiles the PTX of 90 for
  # any family that is not listed.
  set(architectures 75-real 80-real 90)
  if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 13)
    list(PREPEND architectures 60-real 70-real)
  endif()
  if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12.8)
    list(APPEND architectures 100-real 120-real)
  endif()
  set(CMAKE_CUDA_ARCHITECTURES ${architectures} CACHE STRING "CUDA architectures" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_subdirectory(.. glcu)

# A machine that lacks the viewer's headers still gets the rest of the package.
include(CheckIncludeFiles)
check_include_files("glm/fwd.hpp;stb/stb_image.h;EGL/egl.h;GL/glx.h" GLCU_HAS_VIEWER_HEADERS
  LANGUAGE CXX)
option(GLCU_PYTHON_VIEWER "Include glcu.Viewer and glcu.show" ${GLCU_HAS_VIEWER_HEADERS})

# The CUDA runtime that glcu::glcu would link is chosen by each module instead.
add_library(glcu_python_headers INTERFACE)
target_include_directories(glcu_python_headers INTERFACE . ../interop)
target_include_directories(glcu_python_headers SYSTEM INTERFACE
  ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
glcu_require_cuda_standard(glcu_python_headers 20)
target_compile_options(glcu_python_headers INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wconversion;-Wshadow;-Wno-missing-field-initializers>"
  # g++ 12 falsely warns of overlapping copies in std::string.
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-restrict>"
  "$<$<AND:$<BOOL:${GLCU_WERROR}>,$<COMPILE_LANGUAGE:CXX>>:-Werror>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xfatbin=-compress-all;--threads=0>")

# glcu_add_module(TARGET [SOURCES...] [LIBRARIES...]) makes the extension module glcu._core.
function(glcu_add_module target)
  cmake_parse_arguments(arg "" "" "SOURCES;LIBRARIES" ${ARGN})
  nanobind_add_module(${target} STABLE_ABI NB_STATIC NB_SUPPRESS_WARNINGS NB_DOMAIN glcu NOMINSIZE
    ${arg_SOURCES} $<TARGET_OBJECTS:glcu_python_host>)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME _core)
  target_link_libraries(${target} PRIVATE ${arg_LIBRARIES} glcu_python_headers ${CMAKE_DL_LIBS})
  if(GLCU_PYTHON_VIEWER)
    target_link_libraries(${target} PRIVATE glcu::viewer)
  endif()
  # The symbols of the static CUDA runtime must not meet those of PyTorch's or CuPy's.
  target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL)
endfunction()

# Everything but the kernels, which the tests link a second time.
add_library(glcu_python_host OBJECT
  bindings/calls.cpp bindings/diagnosis.cpp bindings/dlpack.cpp bindings/module.cpp
  core/array_view.cpp core/buffers.cpp core/context.cpp core/device_array.cpp core/held_arrays.cpp
  core/images.cpp core/outside_writes.cpp core/owner.cpp)
set_target_properties(glcu_python_host PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(glcu_python_host PRIVATE glcu_python_headers)
# This code only checks arguments and queues work, so more optimisation would only slow the build.
target_compile_options(glcu_python_host PRIVATE $<$<CONFIG:Release>:-O1>)

glcu_add_module(glcu_python_core SOURCES core/kernels.cu)
target_include_directories(glcu_python_host SYSTEM PRIVATE
  $<TARGET_PROPERTY:glcu_python_core,INCLUDE_DIRECTORIES>)
target_compile_definitions(glcu_python_host PRIVATE
  $<TARGET_PROPERTY:glcu_python_core,COMPILE_DEFINITIONS>)
install(TARGETS glcu_python_core LIBRARY DESTINATION glcu COMPONENT python)

add_custom_target(glcu-python DEPENDS glcu_python_core)

if(GLCU_PYTHON_STAND_IN)
  add_subdirectory(../tests/python/stand_in stand_in)
endif()

if(GLCU_PYTHON_VIEWER)
  target_sources(glcu_python_host PRIVATE bindings/viewer.cpp core/show.cpp)
  target_include_directories(glcu_python_host PRIVATE ../viewer)
  target_compile_definitions(glcu_python_host PRIVATE GLCU_PYTHON_VIEWER)
  include(packaging/Viewer.cmake)
endif()
