# A fake of the host side of the CUDA runtime. A program that links it must set its own
# CUDA_RUNTIME_LIBRARY property to None, and must have no .cu source.
add_library(glcu_fake_cuda STATIC
  copies.cpp devices.cpp driver.cpp errors.cpp graphics.cpp memory.cpp modules.cpp nvidia_gl.cpp
  state.cpp streams.cpp)
target_link_libraries(glcu_fake_cuda PUBLIC glcu_test_gl Threads::Threads)

# The tests of the host programs link these two into a shared library.
set_target_properties(glcu_fake_cuda glcu_test_gl PROPERTIES POSITION_INDEPENDENT_CODE ON)
