add_library(glcu_test_process STATIC process.cpp)
target_include_directories(glcu_test_process PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(glcu_test_process PUBLIC glcu_demo_common GTest::gtest)

glcu_add_test(glcu-unit-common SOURCES common_test.cpp LIBRARIES glcu_test_process)
