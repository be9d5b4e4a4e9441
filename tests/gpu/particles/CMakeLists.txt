glcu_add_test(glcu-gpu-particles GPU
  SOURCES particles_test.cpp
  LIBRARIES glcu_particle_engines glcu_test_process glcu_test_support)
add_dependencies(glcu-gpu-particles glcu-particles)
