glcu_add_test(glcu-unit-volume
  SOURCES maths_test.cpp program_test.cpp rays_test.cpp
  LIBRARIES glcu_volume_viewer glcu_nifti glcu_test_process)
target_compile_definitions(glcu-unit-volume PRIVATE
  GLCU_DRIVE_WINDOW="${PROJECT_SOURCE_DIR}/tests/unit/common/drive_window.sh")
add_dependencies(glcu-unit-volume glcu-volume)
