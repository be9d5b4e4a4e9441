glcu_add_test(glcu-unit-particles
  SOURCES emitter_test.cpp program_test.cpp splat_test.cpp
  LIBRARIES glcu_particles glcu_test_process)
target_compile_definitions(glcu-unit-particles PRIVATE
  GLCU_DRIVE_WINDOW="${PROJECT_SOURCE_DIR}/tests/unit/common/drive_window.sh")
add_dependencies(glcu-unit-particles glcu-particles)
