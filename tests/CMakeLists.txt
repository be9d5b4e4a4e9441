find_package(GTest REQUIRED)
include(GoogleTest)

# Builds the tests that need no GPU, and the programs that they run.
add_custom_target(glcu-host-tests)

add_subdirectory(support)
add_subdirectory(benchmarks)

# Optimising the tests would take far longer than running them. Kernels are optimised regardless.
foreach(language CXX CUDA)
  string(REGEX REPLACE "-O[^ ]*" "-O0" CMAKE_${language}_FLAGS_RELEASE
    "${CMAKE_${language}_FLAGS_RELEASE}")
endforeach()
add_subdirectory(fake_cuda)
add_subdirectory(unit)
add_subdirectory(contract)
add_subdirectory(gpu)
add_subdirectory(endurance)
add_subdirectory(variety)
include(PrecompiledHeader.cmake)

# The tests below run compilers themselves.
find_program(GLCU_CLANG NAMES clang++ DOC "A second compiler for the header tests")
list(TRANSFORM CUDAToolkit_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE cuda_includes)
add_subdirectory(api)
add_subdirectory(compile)
add_subdirectory(manual)
add_subdirectory(consumers)
add_subdirectory(fuzz)
