glcu_add_test(glcu-gpu-simulation GPU
  SOURCES simulation_test.cpp
  LIBRARIES glcu_test_specimens glcu_test_support)
