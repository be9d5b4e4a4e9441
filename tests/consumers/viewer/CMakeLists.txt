# A C++17 project without the CUDA language, which links the installed viewer into a shared library.
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

find_package(glcu REQUIRED COMPONENTS viewer)
get_property(extras GLOBAL PROPERTY PACKAGES_FOUND)
list(REMOVE_ITEM extras glcu CUDAToolkit Threads)
if(extras)
  message(FATAL_ERROR "the viewer pulled in ${extras}")
endif()

set(CMAKE_CXX_STANDARD 17)
add_library(shower SHARED shower.cpp)
target_compile_definitions(shower PRIVATE ASKED_FOR_CXX17)
target_link_libraries(shower PRIVATE glcu::viewer)
target_link_options(shower PRIVATE LINKER:--no-undefined)

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE shower)
