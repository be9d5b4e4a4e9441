glcu_add_test(glcu-gpu-lost-context GPU
  SOURCES lost_context_test.cpp
  LIBRARIES glcu_faulty_gl glcu_test_process glcu_test_support)
add_dependencies(glcu-gpu-lost-context glcu-cook glcu-particles glcu-volume)
