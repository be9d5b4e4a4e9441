glcu_add_test(glcu-unit-files
  SOURCES nifti_test.cpp
  LIBRARIES glcu_volume_files glcu_nifti glcu_test_process)
