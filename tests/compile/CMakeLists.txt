# Tests that run a compiler on the library, with no more flags than a plain -I user would give.

find_package(glm REQUIRED)

set(library ${PROJECT_SOURCE_DIR}/interop)
set(warnings -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)
set(host_flags -std=c++20 -I${library} ${cuda_includes} ${warnings})
set(host ${CMAKE_CXX_COMPILER} ${host_flags})
set(clang ${GLCU_CLANG} ${host_flags})
set(nvcc ${CMAKE_CUDA_COMPILER} -std=c++20 -I${library} --extended-lambda -arch=compute_75
  -Werror all-warnings)

include(Together.cmake)
include(Platforms.cmake)

# The headers may be in two files of one program.
set(link_twice ${CMAKE_CURRENT_SOURCE_DIR}/link-twice)
glcu_compile_together(headers.link_twice.host COMMAND ${link_twice} ${host})
glcu_compile_together(headers.link_twice.clang NEEDS GLCU_CLANG COMMAND ${link_twice} ${clang})

# Each public header compiles alone, even if it is included twice.
function(glcu_check_header header compiler)
  set(test header.${header}.${compiler})
  set(command ${${compiler}} -fsyntax-only)
  if(compiler STREQUAL "nvcc")
    set(command ${link_twice} ${nvcc} -x cu)
  endif()
  file(CONFIGURE OUTPUT alone/${header}.cpp
    CONTENT "#include <glcu/@header@>\n#include <glcu/@header@>\n" @ONLY)
  add_test(NAME ${test} COMMAND ${command} alone/${header}.cpp)
  set_tests_properties(${test} PROPERTIES LABELS compile)
  if(compiler STREQUAL "clang" AND NOT GLCU_CLANG)
    set_tests_properties(${test} PROPERTIES DISABLED ON)
  endif()
endfunction()

file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${library}/glcu ${library}/glcu/*.*)
foreach(header IN LISTS headers)
  if(header MATCHES "\\.cuh$")
    glcu_check_header(${header} nvcc)
  else()
    glcu_check_header(${header} host)
    glcu_check_header(${header} clang)
  endif()
endforeach()

# A misuse file is right as it stands, which is the control. Each of its macros swaps one line for a
# mistake, which must draw the given diagnostic.
function(glcu_compile_misuse test file)
  if(file MATCHES "\\.cu$")
    set(compiler ${nvcc} --ptx -o ${test}.ptx)
  else()
    set(compiler ${host} -fsyntax-only)
  endif()
  add_test(NAME ${test} COMMAND ${compiler} ${ARGN} ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set_tests_properties(${test} PROPERTIES LABELS compile ENVIRONMENT LC_ALL=C)
endfunction()

function(glcu_must_not_compile file mistake diagnostic)
  string(TOLOWER misuse.${mistake} test)
  glcu_compile_misuse(${test} ${file} -D${mistake})
  set_tests_properties(${test} PROPERTIES PASS_REGULAR_EXPRESSION "error[^\n]*${diagnostic}")
endfunction()

glcu_compile_misuse(misuse.host_control host_misuse.cpp)
glcu_compile_misuse(option.nvtx host_misuse.cpp -DGLCU_NVTX)
glcu_must_not_compile(host_misuse.cpp VIEW_OF_TEMPORARY "deleted function[^\n]*ScopedMap::surface")
glcu_must_not_compile(host_misuse.cpp SPAN_OF_TEMPORARY "deleted function[^\n]*ScopedMap::span")
glcu_must_not_compile(host_misuse.cpp UNNAMED_GUARD "ScopedMap[^\n]*nodiscard")
glcu_must_not_compile(host_misuse.cpp DROP_CONST "conver[^\n]*Surface")

glcu_compile_misuse(misuse.device_control device_misuse.cu)
glcu_must_not_compile(device_misuse.cu WRITE_CONST_SURFACE "cannot write through a surface of a const")
glcu_must_not_compile(device_misuse.cu WRITE_CONST_SPAN "modifiable lvalue")
glcu_must_not_compile(device_misuse.cu FLOAT_LAYER "deleted function")
glcu_must_not_compile(device_misuse.cu FILL_OTHER_TYPE "must return exactly")

glcu_compile_misuse(misuse.launch_control launch_misuse.cpp)
glcu_must_not_compile(launch_misuse.cpp LAUNCH_WITH_CONTAINER "no matching[^\n]*launch")
glcu_must_not_compile(launch_misuse.cpp UNNAMED_SCOPE "ContextScope[^\n]*nodiscard")

# No call of the library can reach a user's function of the same name. g++ would not show it, since
# it looks no further once it has an exact match.
find_package(Python3 REQUIRED)
set(decoys ${CMAKE_CURRENT_BINARY_DIR}/decoys.hpp)
add_test(NAME namesakes.write
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/decoys.py ${library} ${decoys})
set_tests_properties(namesakes.write PROPERTIES LABELS compile FIXTURES_SETUP decoys)
glcu_compile_together(namesakes.host NEEDS GLCU_CLANG USES BEFORE ${decoys}
  COMMAND ${clang} -I${PROJECT_SOURCE_DIR}/tests -fsyntax-only)
glcu_compile_misuse(namesakes.device ../api/kernels.cu -include ${decoys})
set_tests_properties(namesakes.host namesakes.device PROPERTIES FIXTURES_REQUIRED decoys)
