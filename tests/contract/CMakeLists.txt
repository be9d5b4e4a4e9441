# The tests are compiled once, then linked against the real CUDA runtime and against the fake one.
add_library(glcu_contract_base STATIC contract_test.cpp)
target_link_libraries(glcu_contract_base PUBLIC glcu_test_support Threads::Threads)

add_library(glcu_contract OBJECT
  allocations.cpp subject.cpp
  contexts_test.cpp diagnose_test.cpp driver_test.cpp formats_test.cpp images_test.cpp
  lifetimes_test.cpp maps_test.cpp mishaps_test.cpp model_test.cpp
  owners_test.cpp shared_test.cpp state_test.cpp)
target_link_libraries(glcu_contract PUBLIC glcu_contract_base)

# The threaded tests are a separate library, so that the ThreadSanitizer build stays small.
add_library(glcu_contract_threads OBJECT swap_chain_test.cpp worker_test.cpp)
target_link_libraries(glcu_contract_threads PUBLIC glcu_contract_base)

glcu_add_test(glcu-gpu-contract GPU
  SOURCES real_runtime.cpp
  LIBRARIES glcu_contract glcu_contract_threads)

add_library(glcu_contract_stand_in OBJECT stand_in_runtime.cpp)
target_link_libraries(glcu_contract_stand_in PUBLIC glcu_contract_base glcu_fake_cuda)

glcu_add_test(glcu-contract-test
  SOURCES faults_test.cpp old_driver_test.cpp routes_test.cpp
  LIBRARIES glcu_contract glcu_contract_stand_in)
glcu_add_test(glcu-threads-test
  LIBRARIES glcu_contract_threads glcu_contract_stand_in
  LABELS threads)
set_target_properties(glcu-contract-test glcu-threads-test PROPERTIES CUDA_RUNTIME_LIBRARY None)
# Mesa then reuses the names of deleted objects, as other drivers do.
set_tests_properties(glcu-contract-test PROPERTIES ENVIRONMENT force_gl_names_reuse=true)

glcu_add_test(glcu-nvtx-test SOURCES nvtx/ranges_test.cpp LIBRARIES glcu_test_support glcu_fake_cuda)
target_include_directories(glcu-nvtx-test BEFORE PRIVATE nvtx)
target_compile_definitions(glcu-nvtx-test PRIVATE GLCU_NVTX)
set_target_properties(glcu-nvtx-test PROPERTIES CUDA_RUNTIME_LIBRARY None)
