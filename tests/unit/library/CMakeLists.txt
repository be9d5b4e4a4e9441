add_library(glcu_cxx17_side OBJECT cxx17_side.cpp)
set_target_properties(glcu_cxx17_side PROPERTIES CXX_STANDARD 17 DISABLE_PRECOMPILE_HEADERS ON)
target_include_directories(glcu_cxx17_side PRIVATE ../..)
target_link_libraries(glcu_cxx17_side PRIVATE glcu::cxx17)

glcu_add_test(glcu-unit-library
  SOURCES advice_test.cpp doctor_test.cpp mixed_standards_test.cpp values_test.cpp
  LIBRARIES glcu_cxx17_side glcu_test_process glcu_test_support)
add_dependencies(glcu-unit-library glcu-doctor)
