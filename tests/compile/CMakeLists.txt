# Tests that run a compiler on the library, with only the flags that a user without CMake would give.

include(CompileTest.cmake)
find_package(Python3 REQUIRED)

# A folder that holds only GLM, since a cross compiler must not see the rest of /usr/include.
find_path(GLCU_GLM_HEADERS glm/vec2.hpp REQUIRED)
set(glm ${CMAKE_CURRENT_BINARY_DIR}/glm-alone)
file(MAKE_DIRECTORY ${glm})
file(CREATE_LINK ${GLCU_GLM_HEADERS}/glm ${glm}/glm SYMBOLIC)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(host_flags -I${library} -I${PROJECT_SOURCE_DIR}/viewer -isystem${glm}
  -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)
set(nvcc_flags -x cu -I${library} -isystem ${glm} --extended-lambda -Werror all-warnings)
set(host ${CMAKE_CXX_COMPILER} ${host_flags} ${cuda_includes})
set(clang ${GLCU_CLANG} ${host_flags} ${cuda_includes})
set(nvcc ${CMAKE_CUDA_COMPILER} ${nvcc_flags} -arch=compute_75)

# These compile as they stand, which Platforms.cmake checks. misuse.py turns on their mistakes.
file(GLOB host_misuse CONFIGURE_DEPENDS *_misuse.cpp)
file(GLOB device_misuse CONFIGURE_DEPENDS *_misuse.cu)

include(Platforms.cmake)

# Each public header compiles alone, even if it is included twice. A missing #include does not depend
# on the compiler, so one compiler is enough.
foreach(header IN LISTS host_headers)
  cmake_path(GET header FILENAME name)
  glcu_compile_test(header.${name} INCLUDE ${header} ${header}
    COMMAND ${host} -std=c++17 -fsyntax-only)
endforeach()

# The headers can be included in two files of one program.
glcu_compile_test(headers.link_twice INCLUDE ${host_headers}
  COMMAND ${here}/link-twice ${host} -std=c++20)
foreach(header IN LISTS cuda_headers)
  cmake_path(GET header FILENAME name)
  glcu_compile_test(header.${name} INCLUDE ${header} ${header}
    COMMAND ${here}/link-twice ${nvcc} -std=c++17)
endforeach()

foreach(standard 17 20)
  glcu_compile_test(misuse.host.cxx${standard} INCLUDE ${host_misuse}
    COMMAND Python3::Interpreter ${here}/misuse.py ${host_misuse}
      -- ${host} -std=c++${standard} -fsyntax-only)
  glcu_compile_test(misuse.device.cxx${standard} INCLUDE ${device_misuse}
    COMMAND Python3::Interpreter ${here}/misuse.py ${device_misuse}
      -- ${nvcc} -std=c++${standard} --ptx -o misuse${standard}.ptx)
endforeach()

# An older standard gets one clear error, whichever header comes first and however many follow.
set(one_error ${here}/one-error "glcu needs C++17")
set(cxx17_headers ${host_headers})
list(REMOVE_ITEM cxx17_headers glcu/operator.h glcu/version.hpp) # These work in any standard.
foreach(header IN LISTS cxx17_headers)
  cmake_path(GET header FILENAME name)
  glcu_compile_test(cxx14.${name} INCLUDE ${header}
    COMMAND ${one_error} ${host} -std=c++14 -fsyntax-only)
endforeach()
glcu_compile_test(cxx14.clang INCLUDE ${host_headers} NEEDS GLCU_CLANG
  COMMAND ${one_error} ${clang} -std=c++14 -fsyntax-only)
glcu_compile_test(cxx14.nvcc INCLUDE ${cuda_headers} ${host_headers}
  COMMAND ${one_error} ${nvcc} -std=c++14 --ptx -o cxx14.ptx)
