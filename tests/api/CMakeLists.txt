# A program written against the released API. The test is that it compiles, which tests/compile checks
# on every platform. This target compiles it on request, and gives clang-tidy and editors its flags.

find_package(glm REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.cu)
add_library(glcu_api_guard OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(glcu_api_guard PRIVATE glcu::jit glcu_viewer_headers glm::glm)

# The program must use every public name.
find_package(Python3 REQUIRED)
add_test(NAME api.every_name_is_used
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/unused_names.py
    ${PROJECT_SOURCE_DIR} ${GLCU_CLANG} -std=c++20 ${cuda_includes})
set_tests_properties(api.every_name_is_used PROPERTIES LABELS compile)
if(NOT GLCU_CLANG)
  set_tests_properties(api.every_name_is_used PROPERTIES DISABLED ON)
endif()
