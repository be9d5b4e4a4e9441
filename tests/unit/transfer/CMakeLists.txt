# The cases and the reference, which the GPU tests and the benchmarks also use.
add_library(glcu_test_transfer STATIC cases.cpp reference.cpp)
target_include_directories(glcu_test_transfer PUBLIC ../..)
target_link_libraries(glcu_test_transfer PUBLIC glcu::glcu PRIVATE GTest::gtest)

glcu_add_test(glcu-unit-transfer
  SOURCES kernels_test.cpp maths_test.cpp refusals_test.cpp
  LIBRARIES glcu_test_transfer glcu_test_support)
