add_library(glcu_test_main STATIC main.cpp)
target_link_libraries(glcu_test_main PUBLIC GTest::gtest)

# GL objects and transfers. It makes no CUDA call, so the fake CUDA runtime can use it too.
add_library(glcu_test_gl STATIC gl_formats.cpp gl_objects.cpp gl_transfer.cpp)
target_include_directories(glcu_test_gl PUBLIC ..)
target_link_libraries(glcu_test_gl PUBLIC glcu_glad CUDA::toolkit)

# The fixture and the checks. The program that links them chooses the CUDA runtime.
add_library(glcu_test_support STATIC checks.cpp interop_test.cpp)
target_link_libraries(glcu_test_support PUBLIC glcu_test_gl glcu_egl glcu::glcu GTest::gtest)

# glcu_add_test(NAME [GPU] SOURCES ... [LIBRARIES ...] [LABELS ...])
#
# Builds the GoogleTest program NAME, with a main(), and runs it as one CTest test: starting a GL
# driver costs more than most tests do. CTest shows the program as skipped if it skipped a test.
function(glcu_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg GPU "" "SOURCES;LIBRARIES;LABELS")
  if(arg_GPU AND NOT name MATCHES "^glcu-gpu-")
    message(FATAL_ERROR "${name} needs a GPU, so its name must start with glcu-gpu-")
  endif()
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} glcu_test_main)
  if(arg_GPU AND NOT GLCU_BUILD_GPU_TESTS)
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    add_test(NAME ${name} COMMAND sh -c "echo 'Not built: GLCU_BUILD_GPU_TESTS is off'; exit 77")
  else()
    add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  endif()
  if(arg_GPU)
    list(APPEND arg_LABELS gpu)
  else()
    list(APPEND arg_LABELS host)
    add_dependencies(glcu-host-tests ${name})
  endif()
  set_tests_properties(${name} PROPERTIES LABELS "${arg_LABELS}" SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()
