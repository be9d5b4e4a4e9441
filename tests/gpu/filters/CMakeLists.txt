glcu_add_test(glcu-gpu-filters GPU
  SOURCES filters_test.cpp
  LIBRARIES glcu_volume_filters glcu_test_support)
