glcu_add_test(glcu-gpu-volume GPU
  SOURCES volume_test.cpp
  LIBRARIES glcu_volume glcu_nifti glcu_test_process glcu_test_support)
add_dependencies(glcu-gpu-volume glcu-volume)
