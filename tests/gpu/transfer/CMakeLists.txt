glcu_add_test(glcu-gpu-transfer GPU
  SOURCES transfer_test.cu
  LIBRARIES glcu_test_transfer glcu_test_support glcu_demo_common)
