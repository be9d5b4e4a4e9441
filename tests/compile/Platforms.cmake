# The whole library draws no warning from any compiler, toolkit or system that it is meant for.

find_program(GLCU_MINGW x86_64-w64-mingw32-g++-posix DOC "A compiler for Windows")
find_path(GLCU_CUDA_12_HEADERS nvrtc.h PATHS ENV GLCU_CUDA_12 NO_DEFAULT_PATH
  PATH_SUFFIXES include targets/x86_64-linux/include DOC "The headers of a CUDA 12")

# GLM apart from its neighbours in /usr/include, which MinGW must not see.
find_path(GLCU_GLM_HEADERS glm/vec2.hpp REQUIRED)
set(glm ${CMAKE_CURRENT_BINARY_DIR}/glm-alone)
file(MAKE_DIRECTORY ${glm})
file(CREATE_LINK ${GLCU_GLM_HEADERS}/glm ${glm}/glm SYMBOLIC)

set(flags -std=c++20 -I${library} -isystem${glm} ${warnings})
set(cuda_12_includes -isystem${GLCU_CUDA_12_HEADERS})
# Some of the warnings of g++ come from its optimiser, which is slow and so runs once a system.
set(optimised -O2 -S -o /dev/null)

glcu_compile_together(platform.host USES
  COMMAND ${CMAKE_CXX_COMPILER} ${flags} ${cuda_includes} ${optimised})
glcu_compile_together(platform.host.cuda_12 USES NEEDS GLCU_CUDA_12_HEADERS
  COMMAND ${CMAKE_CXX_COMPILER} ${flags} ${cuda_12_includes} -fsyntax-only)
glcu_compile_together(platform.clang USES NEEDS GLCU_CLANG
  COMMAND ${GLCU_CLANG} ${flags} ${cuda_includes} -fsyntax-only)
glcu_compile_together(platform.clang.cuda_12 USES NEEDS GLCU_CLANG GLCU_CUDA_12_HEADERS
  COMMAND ${GLCU_CLANG} ${flags} ${cuda_12_includes} -fsyntax-only)

set(mingw ${GLCU_MINGW} ${flags} ${cuda_includes})
glcu_compile_together(platform.mingw USES NEEDS GLCU_MINGW COMMAND ${mingw} ${optimised})

function(glcu_compile_for_windows name defines)
  glcu_compile_together(platform.mingw.${name} ${ARGN} NEEDS GLCU_MINGW
    COMMAND ${mingw} ${defines} -fsyntax-only)
endfunction()

set(min_and_max ${CMAKE_CURRENT_SOURCE_DIR}/min_and_max.h)
glcu_compile_for_windows(windows_h_before "" BEFORE windows.h ${min_and_max})
glcu_compile_for_windows(windows_h_before.nominmax -DNOMINMAX BEFORE windows.h)
glcu_compile_for_windows(windows_h_after "" AFTER windows.h USES)
glcu_compile_for_windows(windows_h_after.nominmax -DNOMINMAX AFTER windows.h)
