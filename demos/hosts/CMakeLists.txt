# Examples of glcu inside Qt, SDL, a plug-in host and PyTorch. This is a separate project, which finds
# the installed glcu. The programs are written to gpu/. glcu's tests also set STAND_IN to a library
# that replaces the CUDA runtime, and get a second set of programs in stand-in/.

cmake_minimum_required(VERSION 3.25)
project(hosts CXX)

find_package(glcu REQUIRED)
find_package(GLEW REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
find_package(Qt6 REQUIRED COMPONENTS OpenGLWidgets)
find_package(SDL2 REQUIRED)
find_package(Threads REQUIRED)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
include_directories(.)

add_library(headless OBJECT common/headless.cpp)
target_link_libraries(headless PUBLIC OpenGL::EGL OpenGL::OpenGL)

add_library(qt OBJECT qt/main.cpp qt/viewport.cpp)
target_link_libraries(qt PUBLIC glcu::glcu Qt6::OpenGLWidgets)
set_target_properties(qt PROPERTIES UNITY_BUILD ON)

add_library(sdl OBJECT sdl/main.cpp)
target_link_libraries(sdl PUBLIC glcu::glcu GLEW::GLEW OpenGL::OpenGL SDL2::SDL2)

# The host does not use glcu. It links the target only to get the CUDA runtime.
add_library(plugins OBJECT plugins/main.cpp)
target_link_libraries(plugins PUBLIC glcu::glcu OpenGL::OpenGL)

add_library(converter OBJECT plugins/converter.cpp)
target_link_libraries(converter PUBLIC glcu::glcu)

add_library(inverter OBJECT plugins/inverter.cpp)
target_link_libraries(inverter PUBLIC glcu::glcu OpenGL::OpenGL Threads::Threads)
# std::future creates "unique" symbols, and glibc never unloads a library whose unique symbol is used.
target_compile_options(inverter PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)

add_library(glcu_torch OBJECT pytorch/glcu_torch.cpp)
target_link_libraries(glcu_torch PUBLIC glcu::glcu)

# Links the programs and their plug-ins into the folder FLAVOUR. The further arguments are libraries.
function(link_hosts flavour)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${flavour})
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${flavour})
  foreach(name qt sdl plugins)
    add_executable(glcu-${flavour}-${name})
    target_link_libraries(glcu-${flavour}-${name} PRIVATE ${name} ${ARGN})
  endforeach()
  target_link_libraries(glcu-${flavour}-plugins PRIVATE headless)
  foreach(name converter inverter glcu_torch headless)
    add_library(${flavour}-${name} MODULE)
    target_link_libraries(${flavour}-${name} PRIVATE ${name} ${ARGN})
    set_target_properties(${flavour}-${name} PROPERTIES OUTPUT_NAME ${name})
  endforeach()
  # Hosts that load with RTLD_GLOBAL need -Bsymbolic. It also stops a library that was loaded earlier,
  # such as Mesa's LLVM, from supplying a unique symbol and so hiding that a plug-in cannot unload.
  foreach(name converter inverter)
    add_library(${flavour}-${name}-symbolic MODULE)
    target_link_libraries(${flavour}-${name}-symbolic PRIVATE ${name} ${ARGN})
    target_link_options(${flavour}-${name}-symbolic PRIVATE LINKER:-Bsymbolic)
    set_target_properties(${flavour}-${name}-symbolic PROPERTIES OUTPUT_NAME ${name}-symbolic)
  endforeach()
  configure_file(pytorch/glcu_torch.py ${flavour}/glcu_torch.py COPYONLY)
  configure_file(pytorch/check.py ${flavour}/glcu-${flavour}-torch COPYONLY)
endfunction()

link_hosts(gpu)
if(STAND_IN)
  set(CMAKE_CUDA_RUNTIME_LIBRARY None)
  link_hosts(stand-in ${STAND_IN})
endif()

include(Install.cmake)
