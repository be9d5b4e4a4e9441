add_library(glcu_test_process STATIC process.cpp)
target_include_directories(glcu_test_process PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(glcu_test_process PRIVATE GLCU_TESTS="${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(glcu_test_process PUBLIC glcu_demo_common GTest::gtest)

glcu_add_test(glcu-unit-common
  SOURCES common_test.cpp output_test.cpp text_test.cpp
  LIBRARIES glcu_test_process glcu_text)
add_dependencies(glcu-unit-common
  glcu-cook glcu-doctor glcu-minimal-texture2d glcu-particles glcu-volume)

# The tests preload this library into the demos. They also link it, in order to find its path.
add_library(glcu_faulty_gl SHARED faulty_gl.cpp)
target_include_directories(glcu_faulty_gl PUBLIC ${PROJECT_SOURCE_DIR}/tests)
# It is loaded before a sanitizer's runtime, so it must not depend on one.
target_compile_options(glcu_faulty_gl PRIVATE -fno-sanitize=all)
set_target_properties(glcu_faulty_gl PROPERTIES LINK_OPTIONS "" LINK_LIBRARIES "${CMAKE_DL_LIBS}")
if(GLCU_INSTALL)
  install(TARGETS glcu_faulty_gl LIBRARY DESTINATION lib COMPONENT bundle EXCLUDE_FROM_ALL)
endif()

glcu_add_test(glcu-unit-lost-context
  SOURCES lost_context_test.cpp
  LIBRARIES glcu_faulty_gl glcu_test_process)
add_dependencies(glcu-unit-lost-context
  glcu-minimal-buffer glcu-minimal-cameras glcu-minimal-texture2d glcu-minimal-texture3d glcu-particles glcu-volume)
