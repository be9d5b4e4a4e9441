# glcu._core again, linked with the stand-in for CUDA and with kernels that run on the CPU.
enable_language(C)
cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)
include(${root}/cmake/Python.cmake)
include(${root}/demos/common/Glad.cmake)

# A shared library, so that the tests can call CUDA's functions through ctypes.
file(GLOB fake_sources CONFIGURE_DEPENDS ${root}/tests/fake_cuda/*.cpp)
add_library(glcu_stand_in SHARED ${fake_sources} controls.cpp kernels.cpp
  ${root}/tests/support/gl_formats.cpp ${root}/tests/support/gl_transfer.cpp
  ${root}/tests/unit/viewer/stand_in_kernels.cpp)
set_target_properties(glcu_stand_in PROPERTIES
  CXX_VISIBILITY_PRESET default UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(glcu_stand_in PRIVATE ${root}/tests)
target_compile_options(glcu_stand_in PRIVATE -O0)
target_compile_options(glcu_glad PRIVATE -O0)
target_link_libraries(glcu_stand_in PRIVATE glcu_python_headers glcu_viewer_headers glcu_glad EGL)
target_link_options(glcu_stand_in PRIVATE LINKER:--no-undefined LINKER:-Bsymbolic)

# The stand-in comes first, so the linker takes no kernel from the viewer's libraries.
glcu_add_module(glcu_stand_in_core LIBRARIES glcu_stand_in)
set_target_properties(glcu_stand_in glcu_stand_in_core PROPERTIES CUDA_RUNTIME_LIBRARY None)
add_dependencies(glcu-python glcu_stand_in_core)
