glcu_add_test(glcu-unit-particles
  SOURCES emitter_test.cpp program_test.cpp splat_test.cpp
  LIBRARIES glcu_particles glcu_test_process)
add_dependencies(glcu-unit-particles glcu-particles)
