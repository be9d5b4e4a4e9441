# A stand-in for the host side of the CUDA runtime. A program that links it sets its own
# CUDA_RUNTIME_LIBRARY property to None, and has no .cu source.
add_library(glcu_fake_cuda STATIC
  copies.cpp devices.cpp driver.cpp errors.cpp graphics.cpp memory.cpp state.cpp streams.cpp)
target_link_libraries(glcu_fake_cuda PUBLIC glcu_test_gl Threads::Threads)

# tests/consumers/hosts makes a shared library of them.
set_target_properties(glcu_fake_cuda glcu_test_gl PROPERTIES POSITION_INDEPENDENT_CODE ON)
