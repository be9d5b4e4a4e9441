glcu_add_test(glcu-unit-library
  SOURCES advice_test.cpp doctor_test.cpp values_test.cpp
  LIBRARIES glcu_test_process glcu_test_support)
add_dependencies(glcu-unit-library glcu-doctor)
