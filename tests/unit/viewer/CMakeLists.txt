glcu_add_test(glcu-unit-viewer
  SOURCES arrays_test.cpp frames_test.cpp refusals_test.cpp window_test.cpp
  LIBRARIES glcu::viewer glcu_test_process glcu_test_support)
add_dependencies(glcu-unit-viewer glcu-reaction)

glcu_add_test(glcu-unit-viewer-stand-in
  SOURCES stand_in_kernels.cpp stand_in_test.cpp
  LIBRARIES glcu::viewer glcu_fake_cuda glcu_test_process glcu_test_support
  LABELS threads)
set_target_properties(glcu-unit-viewer-stand-in PROPERTIES CUDA_RUNTIME_LIBRARY None)
