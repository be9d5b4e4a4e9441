# The meters do not work under a sanitizer: its allocator keeps freed memory, and malloc's
# statistics stay at zero.
if(GLCU_SANITIZE)
  return()
endif()

# The tests are compiled once, then linked against the real CUDA runtime and against the fake one.
add_library(glcu_endurance OBJECT
  endurance.cpp gl_census.cpp meters.cpp trend.cpp
  meters_test.cpp owners_test.cpp workers_test.cpp)
target_link_libraries(glcu_endurance PUBLIC glcu_contract_base)

glcu_add_test(glcu-gpu-endurance GPU
  SOURCES real_runtime.cpp ../contract/real_runtime.cpp
  LIBRARIES glcu_endurance)

glcu_add_test(glcu-endurance-test
  SOURCES stand_in_runtime.cpp
  LIBRARIES glcu_endurance glcu_contract_stand_in)
set_target_properties(glcu-endurance-test PROPERTIES CUDA_RUNTIME_LIBRARY None)
