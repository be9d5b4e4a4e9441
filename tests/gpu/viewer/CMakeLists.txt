find_package(OpenGL REQUIRED COMPONENTS EGL)

glcu_add_test(glcu-gpu-viewer GPU
  SOURCES kernels.cu viewer_test.cpp
  LIBRARIES glcu::viewer glcu_test_process glcu_test_support OpenGL::EGL)
add_dependencies(glcu-gpu-viewer glcu-reaction)
