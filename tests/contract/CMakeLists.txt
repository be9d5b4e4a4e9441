# One body of tests, compiled once and linked against the real runtime and against the stand-in.
add_library(glcu_contract OBJECT
  allocations.cpp contract_test.cpp subject.cpp
  contexts_test.cpp diagnose_test.cpp driver_test.cpp formats_test.cpp images_test.cpp lifetimes_test.cpp
  maps_test.cpp model_test.cpp owners_test.cpp state_test.cpp)
target_link_libraries(glcu_contract PUBLIC glcu_test_support Threads::Threads)
# The tests move a few kilobytes: optimising them would take far longer than running them.
target_compile_options(glcu_contract PUBLIC -O0)

glcu_add_test(glcu-gpu-contract GPU SOURCES real_runtime.cpp LIBRARIES glcu_contract)

glcu_add_test(glcu-contract-test
  SOURCES stand_in_runtime.cpp faults_test.cpp routes_test.cpp
  LIBRARIES glcu_contract glcu_fake_cuda)
set_target_properties(glcu-contract-test PROPERTIES CUDA_RUNTIME_LIBRARY None)
# Mesa then reuses the names of deleted objects, as other drivers do.
set_tests_properties(glcu-contract-test PROPERTIES ENVIRONMENT force_gl_names_reuse=true)
