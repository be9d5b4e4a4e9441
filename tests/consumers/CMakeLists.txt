# Each test builds and runs project/ as a stranger would, with glcu obtained in another way.

set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)

add_test(NAME consumer.clean COMMAND ${CMAKE_COMMAND} -E rm -rf ${prefix})
add_test(NAME consumer.install
  COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --component library --prefix ${prefix})
set_tests_properties(consumer.clean consumer.install PROPERTIES
  FIXTURES_SETUP installed LABELS consumer)
set_tests_properties(consumer.install PROPERTIES DEPENDS consumer.clean)

function(glcu_add_consumer way)
  add_test(NAME consumer.${way}
    COMMAND ${CMAKE_CTEST_COMMAND}
      --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/project ${CMAKE_CURRENT_BINARY_DIR}/${way}
      --build-generator ${CMAKE_GENERATOR}
      --build-options -DWAY=${way} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
        -DCUDAToolkit_ROOT=${CUDAToolkit_BIN_DIR}/.. ${ARGN}
      --test-command consumer)
  set_tests_properties(consumer.${way} PROPERTIES LABELS consumer TIMEOUT 300)
endfunction()

glcu_add_consumer(add_subdirectory -DGLCU_SOURCE=${PROJECT_SOURCE_DIR})
glcu_add_consumer(FetchContent -DGLCU_SOURCE=${PROJECT_SOURCE_DIR})
if(GLCU_INSTALL)
  glcu_add_consumer(find_package -DCMAKE_PREFIX_PATH=${prefix} -DGLCU_VERSION=${PROJECT_VERSION}
    -DCMAKE_CUDA_COMPILER=${CMAKE_CUDA_COMPILER} -DCMAKE_CUDA_ARCHITECTURES=75-virtual)
  set_tests_properties(consumer.find_package PROPERTIES FIXTURES_REQUIRED installed)
endif()

add_subdirectory(hosts)
