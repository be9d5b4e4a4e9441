# The whole library compiles without warnings for every supported compiler, standard, toolkit and
# system. Each test compiles one file: all the public headers, then code that instantiates their
# templates.

find_program(GLCU_MINGW x86_64-w64-mingw32-g++-posix DOC "A compiler for Windows")
find_program(GLCU_AARCH64 aarch64-linux-gnu-g++ DOC "A compiler for 64-bit Arm")
find_path(GLCU_CUDA_12_HEADERS nvrtc.h PATHS ENV GLCU_CUDA_12 NO_DEFAULT_PATH
  PATH_SUFFIXES include targets/x86_64-linux/include targets/sbsa-linux/include
  DOC "The headers of the oldest supported CUDA")
find_program(GLCU_CUDA_12_NVCC nvcc PATHS ENV GLCU_CUDA_12 NO_DEFAULT_PATH PATH_SUFFIXES bin
  DOC "The nvcc of the oldest supported CUDA")

file(GLOB api CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/api/*.cpp)
file(GLOB device_api CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/api/*.cu)
set(uses_17 ${here}/cxx17_uses.cu ${host_misuse})
set(uses_20 ${api} ${host_misuse})
set(device_uses_17 ${here}/cxx17_uses.cu ${device_misuse})
set(device_uses_20 ${device_api} ${device_misuse})

# nvcc's device pass checks the host code too. Its host pass runs once, for C++20, and need not
# generate code; the minimal examples are what it builds as C++17. GLM's headers cause warning 20012.
set(nvcc_check_17 --ptx -diag-suppress 20012)
set(nvcc_check_20 -c -Xcompiler=-fsyntax-only -diag-suppress 20012)

# glcu_check_platform(NAME STANDARD COMMAND compiler flags... [BEFORE headers...] [AFTER headers...]
#                     [NEEDS variables...])
# BEFORE and AFTER are included around glcu's headers.
function(glcu_check_platform name standard)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "COMMAND;BEFORE;AFTER;NEEDS")
  glcu_compile_test(platform.${name}.cxx${standard} NEEDS ${arg_NEEDS}
    INCLUDE ${arg_BEFORE} ${host_headers} ${arg_AFTER} ${uses_${standard}}
    COMMAND ${arg_COMMAND} -std=c++${standard})
endfunction()

# The tests with clang++ and nvcc also prove that no call in the library can reach a user's function
# of the same name. g++ would not show such a call, since it stops looking at an exact match.
set(decoys ${CMAKE_CURRENT_BINARY_DIR}/decoys.hpp)
add_test(NAME platform.write_decoys
  COMMAND Python3::Interpreter ${here}/decoys.py ${library} ${decoys})
set_tests_properties(platform.write_decoys PROPERTIES LABELS compile FIXTURES_SETUP decoys)

foreach(standard 17 20)
  glcu_check_platform(clang ${standard} BEFORE ${decoys} NEEDS GLCU_CLANG
    COMMAND ${clang} -fsyntax-only)
  glcu_compile_test(platform.nvcc.cxx${standard}
    INCLUDE ${decoys} ${host_headers} ${cuda_headers} ${device_uses_${standard}}
    COMMAND ${nvcc} -std=c++${standard} ${nvcc_check_${standard}})
  set_tests_properties(platform.clang.cxx${standard} platform.nvcc.cxx${standard}
    PROPERTIES FIXTURES_REQUIRED decoys)
endforeach()

# The warnings of g++'s optimiser show when the demos and benchmarks are built.
glcu_check_platform(host 20 COMMAND ${host} -fsyntax-only)
# This one also compiles the option GLCU_NVTX, if the toolkit has NVTX.
find_path(GLCU_NVTX_HEADERS nvtx3/nvToolsExt.h PATHS ${CUDAToolkit_INCLUDE_DIRS} NO_DEFAULT_PATH)
if(GLCU_NVTX_HEADERS)
  set(nvtx -DGLCU_NVTX)
endif()
glcu_check_platform(host 17 COMMAND ${host} ${nvtx} -fsyntax-only)

set(cuda_12 ${host_flags} -isystem${GLCU_CUDA_12_HEADERS} -fsyntax-only)
glcu_check_platform(cuda_12.host 20 NEEDS GLCU_CUDA_12_HEADERS
  COMMAND ${CMAKE_CXX_COMPILER} ${cuda_12})
# sm_60 is Pascal, which CUDA 13 can no longer compile for.
glcu_compile_test(platform.cuda_12.nvcc_sm_60.cxx17 NEEDS GLCU_CUDA_12_NVCC
  INCLUDE ${host_headers} ${cuda_headers} ${device_uses_17}
  COMMAND ${GLCU_CUDA_12_NVCC} ${nvcc_flags} -std=c++17 -arch=sm_60 --cubin -diag-suppress 20012)

# Plain char is unsigned there.
glcu_check_platform(aarch64 17 NEEDS GLCU_AARCH64
  COMMAND ${GLCU_AARCH64} ${host_flags} ${cuda_includes} -fsyntax-only)

set(mingw ${GLCU_MINGW} ${host_flags} ${cuda_includes})
glcu_check_platform(mingw.windows_h_before 17 BEFORE windows.h ${here}/min_and_max.h NEEDS GLCU_MINGW
  COMMAND ${mingw} -fsyntax-only)
glcu_check_platform(mingw.windows_h_after 20 AFTER windows.h NEEDS GLCU_MINGW
  COMMAND ${mingw} -fsyntax-only)
# The optimiser's warnings for the one header that has code of its own for Windows.
glcu_compile_test(platform.mingw.optimised INCLUDE glcu/detail/base/platform.hpp NEEDS GLCU_MINGW
  COMMAND ${mingw} -std=c++17 -fkeep-inline-functions -O2 -S -o /dev/null)
