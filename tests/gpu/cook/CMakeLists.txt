glcu_add_test(glcu-gpu-cook GPU
  SOURCES chains_test.cpp code_test.cpp
  LIBRARIES glcu_cook_host glcu_test_process glcu_test_support)
add_dependencies(glcu-gpu-cook glcu-cook)
