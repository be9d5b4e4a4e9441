glcu_add_test(glcu-unit-volume
  SOURCES maths_test.cpp program_test.cpp rays_test.cpp
  LIBRARIES glcu_volume_viewer glcu_nifti glcu_test_process)
add_dependencies(glcu-unit-volume glcu-volume)
