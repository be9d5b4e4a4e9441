glcu_add_test(glcu-unit-filters
  SOURCES reference_test.cpp tilings_test.cpp
  LIBRARIES glcu_volume_filters)
target_include_directories(glcu-unit-filters PRIVATE ${PROJECT_SOURCE_DIR}/tests)
