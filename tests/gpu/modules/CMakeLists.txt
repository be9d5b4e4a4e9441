glcu_add_test(glcu-gpu-modules GPU
  SOURCES modules_test.cpp ../../contract/allocations.cpp
  LIBRARIES glcu_test_kernels glcu_demo_common)
# A test bundle does not include NVRTC. It uses the copy on the machine that runs it.
set_property(TARGET glcu-gpu-modules APPEND PROPERTY INSTALL_RPATH /usr/local/cuda/lib64)

find_package(OpenGL REQUIRED COMPONENTS EGL)
glcu_add_test(glcu-gpu-egl-device GPU
  SOURCES egl_device_test.cpp
  LIBRARIES glcu_test_support OpenGL::EGL)
target_compile_definitions(glcu-gpu-egl-device PRIVATE EGL_NO_X11)
