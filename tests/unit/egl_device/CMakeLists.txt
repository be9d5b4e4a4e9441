# The fake has the soname of the real EGL. The test links it, so that is the one which glcu loads.
add_library(glcu_fake_egl SHARED fake_egl.cpp)
set_target_properties(glcu_fake_egl PROPERTIES
  OUTPUT_NAME EGL SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/fake
  CXX_VISIBILITY_PRESET default)
target_compile_features(glcu_fake_egl PRIVATE cxx_std_20)
target_compile_definitions(glcu_fake_egl PRIVATE EGL_NO_X11)

# It cannot link glcu_test_support, which would bring in the real EGL.
glcu_add_test(glcu-unit-egl-device
  SOURCES egl_device_test.cpp ../../support/checks.cpp
  LIBRARIES glcu_fake_egl glcu_fake_cuda glcu::glcu)
set_target_properties(glcu-unit-egl-device PROPERTIES CUDA_RUNTIME_LIBRARY None)
