glcu_add_test(glcu-gpu-cook GPU
  SOURCES chains_test.cpp code_test.cpp
  LIBRARIES glcu_cook_host glcu_test_process glcu_test_support)
target_compile_options(glcu-gpu-cook PRIVATE -O0)  # Optimising takes longer than the tests do.
set_target_properties(glcu-gpu-cook PROPERTIES UNITY_BUILD ON)
add_dependencies(glcu-gpu-cook glcu-cook)
