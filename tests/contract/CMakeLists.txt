# The tests are compiled once, then linked against the real CUDA runtime and against the fake one.
add_library(glcu_contract_base STATIC contract_test.cpp)
target_link_libraries(glcu_contract_base PUBLIC glcu_test_support Threads::Threads)

add_library(glcu_contract OBJECT
  allocations.cpp subject.cpp
  calls/contexts_test.cpp calls/diagnose_test.cpp calls/driver_test.cpp calls/features_test.cpp
  calls/lifetimes_test.cpp calls/maps_test.cpp calls/mishaps_test.cpp calls/model_test.cpp
  calls/owners_test.cpp calls/state_test.cpp
  convert/converted_test.cpp convert/drawing.cpp convert/fixtures.cpp convert/hostile_test.cpp
  convert/pack_test.cpp
  objects/any_test.cpp objects/empty_test.cpp objects/formats_test.cpp objects/identity_test.cpp
  objects/images_test.cpp objects/legacy_test.cpp objects/parts_test.cpp objects/proxies_test.cpp
  objects/shared_test.cpp)
find_package(OpenGL REQUIRED COMPONENTS EGL GLX)
target_link_libraries(glcu_contract PUBLIC glcu_contract_base OpenGL::EGL)

# The threaded tests are a separate library, so that the ThreadSanitizer build stays small.
add_library(glcu_contract_threads OBJECT threads/swap_chain_test.cpp threads/worker_test.cpp)
target_link_libraries(glcu_contract_threads PUBLIC glcu_contract_base)

glcu_add_test(glcu-gpu-contract GPU
  SOURCES real_runtime.cpp convert/nvidia_test.cpp
  LIBRARIES glcu_contract glcu_contract_threads)

add_library(glcu_contract_stand_in OBJECT stand_in_runtime.cpp)
target_link_libraries(glcu_contract_stand_in PUBLIC glcu_contract_base glcu_fake_cuda)

glcu_add_test(glcu-contract-test
  SOURCES stand_in/faults_test.cpp stand_in/nvidia_gl_test.cpp stand_in/old_driver_test.cpp
    stand_in/routes_test.cpp
  LIBRARIES glcu_contract glcu_contract_stand_in)
glcu_add_test(glcu-threads-test
  LIBRARIES glcu_contract_threads glcu_contract_stand_in
  LABELS threads)
set_target_properties(glcu-contract-test glcu-threads-test PROPERTIES CUDA_RUNTIME_LIBRARY None)
# Mesa then reuses the names of deleted objects, as other drivers do.
set_tests_properties(glcu-contract-test PROPERTIES ENVIRONMENT force_gl_names_reuse=true)
# NVIDIA's driver reports the version that a program asked for. Mesa does so only with this override.
add_test(NAME glcu-contract-test-gl-3.3 COMMAND glcu-contract-test --gtest_brief=1)
set_tests_properties(glcu-contract-test-gl-3.3 PROPERTIES LABELS host TIMEOUT 600
  ENVIRONMENT "force_gl_names_reuse=true;GLCU_GL_VERSION=3.3;MESA_GL_VERSION_OVERRIDE=3.3")

find_library(GLCU_X11_LIBRARY X11 REQUIRED)
add_library(glcu_contract_glx OBJECT window/glx_window.cpp window/pack_test.cpp)
# Xlib defines macros such as None, which would break pack_test.cpp in a unity build.
set_source_files_properties(window/glx_window.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(glcu_contract_glx
  PUBLIC glcu_contract_base glcu_demo_common OpenGL::GLX ${GLCU_X11_LIBRARY})
glcu_add_test(glcu-gpu-glx GPU SOURCES real_runtime.cpp LIBRARIES glcu_contract_glx)
glcu_add_test(glcu-glx-test LIBRARIES glcu_contract_glx glcu_contract_stand_in)
set_target_properties(glcu-glx-test PROPERTIES CUDA_RUNTIME_LIBRARY None)

glcu_add_test(glcu-nvtx-test SOURCES nvtx/ranges_test.cpp LIBRARIES glcu_test_support glcu_fake_cuda)
target_include_directories(glcu-nvtx-test BEFORE PRIVATE nvtx)
target_compile_definitions(glcu-nvtx-test PRIVATE GLCU_NVTX)
set_target_properties(glcu-nvtx-test PROPERTIES CUDA_RUNTIME_LIBRARY None)
