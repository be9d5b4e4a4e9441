cmake_minimum_required(VERSION 3.25)
project(glcu VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "OpenGL/CUDA interop for C++20")

option(GLCU_CHECKED "Trap on surface and span accesses outside the extent" OFF)
option(GLCU_BUILD_DEMOS "Build the demos" ${PROJECT_IS_TOP_LEVEL})
option(GLCU_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})

add_subdirectory(interop)

if(GLCU_BUILD_DEMOS OR GLCU_BUILD_TESTS)
  include(cmake/Programs.cmake)
  add_subdirectory(demos)
endif()
if(GLCU_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
