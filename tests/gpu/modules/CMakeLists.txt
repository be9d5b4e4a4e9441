glcu_add_test(glcu-gpu-modules GPU
  SOURCES modules_test.cpp ../../contract/allocations.cpp
  LIBRARIES glcu_test_kernels glcu_demo_common)
# A bundle uses its host's NVRTC.
set_property(TARGET glcu-gpu-modules APPEND PROPERTY INSTALL_RPATH /usr/local/cuda/lib64)
