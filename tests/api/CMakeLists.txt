# The guard of the released API: compiling it is the test, and a second one checks that it is whole.

find_package(glm REQUIRED)
add_library(glcu_api_guard OBJECT
  core.cpp egl_devices.cpp errors.cpp modules.cpp operators.cpp texels.cpp threads.cpp kernels.cu)
target_link_libraries(glcu_api_guard PRIVATE glcu::jit glm::glm)

find_package(Python3 REQUIRED)
add_test(NAME api.every_name_is_used
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/unused_names.py
    ${PROJECT_SOURCE_DIR}/interop ${GLCU_CLANG} -std=c++20 ${cuda_includes})
set_tests_properties(api.every_name_is_used PROPERTIES LABELS compile)
if(NOT GLCU_CLANG)
  set_tests_properties(api.every_name_is_used PROPERTIES DISABLED ON)
endif()
