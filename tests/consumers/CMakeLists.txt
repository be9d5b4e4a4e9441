# Each test takes glcu as a stranger would.

include(GNUInstallDirs)
set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
set(projects ${CMAKE_CURRENT_BINARY_DIR}/projects)
set(repository ${CMAKE_CURRENT_BINARY_DIR}/glcu.git)
set(scripts ${CMAKE_CURRENT_SOURCE_DIR}/scripts)

add_test(NAME consumer.clean COMMAND ${CMAKE_COMMAND} -E rm -rf ${prefix} ${projects})
add_test(NAME consumer.install
  COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --component library --prefix ${prefix})
add_test(NAME consumer.commit
  COMMAND ${scripts}/make-repository ${PROJECT_SOURCE_DIR} ${repository})
set_tests_properties(consumer.clean PROPERTIES FIXTURES_SETUP "installed;cleaned")
set_tests_properties(consumer.install PROPERTIES FIXTURES_SETUP installed DEPENDS consumer.clean)
set_tests_properties(consumer.commit PROPERTIES FIXTURES_SETUP committed)

# Builds and runs project/ twice: in C++ alone, and with the minimal example.
function(glcu_add_consumer way fixture)
  set(build ${CMAKE_CTEST_COMMAND} --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/project)
  set(options --build-generator ${CMAKE_GENERATOR} --build-noclean --build-options -DWAY=${way}
    -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} ${ARGN})
  add_test(NAME consumer.${way}.cxx
    COMMAND ${build} ${projects}/${way}.cxx ${options} -DCUDAToolkit_ROOT=${CUDAToolkit_BIN_DIR}/..
      --test-command consumer)
  add_test(NAME consumer.${way}.example
    COMMAND ${build} ${projects}/${way}.example ${options}
      -DEXAMPLE=${PROJECT_SOURCE_DIR}/demos/minimal/buffer.cu
      -DCMAKE_CUDA_COMPILER=${CMAKE_CUDA_COMPILER}
      "-DCMAKE_CUDA_ARCHITECTURES=${CMAKE_CUDA_ARCHITECTURES}"
      --test-command xvfb-run -a ${scripts}/run-on-gpu ./consumer 2)
  set_tests_properties(consumer.${way}.cxx consumer.${way}.example PROPERTIES
    FIXTURES_REQUIRED "cleaned;${fixture}")
endfunction()

glcu_add_consumer(add_subdirectory cleaned -DGLCU_SOURCE=${PROJECT_SOURCE_DIR})
glcu_add_consumer(FetchContent committed -DGLCU_URL=file://${repository})
add_test(NAME consumer.plain.example
  COMMAND ${scripts}/build-plainly ${PROJECT_SOURCE_DIR} ${CMAKE_CUDA_COMPILER})
add_test(NAME consumer.run COMMAND ${scripts}/check-run ${PROJECT_SOURCE_DIR})
set_tests_properties(consumer.run PROPERTIES ENVIRONMENT CUDACXX=${CMAKE_CUDA_COMPILER})

if(GLCU_INSTALL)
  glcu_add_consumer(find_package installed -DCMAKE_PREFIX_PATH=${prefix}
    -DGLCU_VERSION=${PROJECT_VERSION} -DEXTRA_SOURCES=paint.cu)
  add_subdirectory(includes)
endif()

if(GLCU_INSTALL AND PROJECT_IS_TOP_LEVEL)
  foreach(kind TGZ DEB)
    add_test(NAME package.${kind} COMMAND ${scripts}/check-package ${kind}
      ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${CMAKE_CPACK_COMMAND})
  endforeach()
  find_program(GLCU_SHLIBDEPS dpkg-shlibdeps)
  if(NOT GLCU_SHLIBDEPS)
    set_tests_properties(package.DEB PROPERTIES DISABLED ON)
  endif()
endif()

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES LABELS consumer TIMEOUT 300)

add_subdirectory(hosts)
