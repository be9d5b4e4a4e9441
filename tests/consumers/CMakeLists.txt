# These tests use glcu from outside, as a user's project does. Each way of getting glcu is built once:
#
#   add_subdirectory, with CUDA    the first program of the manual, in tests/manual
#   FetchContent, C++ only         project/
#   find_package, with CUDA        project/
#   find_package, C++ only         the hosts
#   find_package, with the viewer  viewer/
#   -I and pkg-config              scripts/

include(GNUInstallDirs)
set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
set(projects ${CMAKE_CURRENT_BINARY_DIR}/projects)
set(repository ${CMAKE_CURRENT_BINARY_DIR}/glcu.git)
set(scripts ${CMAKE_CURRENT_SOURCE_DIR}/scripts)

add_test(NAME consumer.clean COMMAND ${CMAKE_COMMAND} -E rm -rf ${prefix} ${projects})
set(install ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix} --component)
add_test(NAME consumer.install COMMAND ${install} library)
add_test(NAME consumer.commit
  COMMAND ${scripts}/make-repository ${PROJECT_SOURCE_DIR} ${repository})
set_tests_properties(consumer.clean PROPERTIES FIXTURES_SETUP "installed;cleaned")
set_tests_properties(consumer.install PROPERTIES FIXTURES_SETUP installed DEPENDS consumer.clean)
set_tests_properties(consumer.commit PROPERTIES FIXTURES_SETUP committed)

# Builds and runs project/. The further arguments go to its CMake.
function(glcu_add_consumer way fixture)
  add_test(NAME consumer.${way}
    COMMAND ${CMAKE_CTEST_COMMAND}
      --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/project ${projects}/${way}
      --build-generator ${CMAKE_GENERATOR} --build-noclean
      --build-options -DWAY=${way} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} ${ARGN}
      --test-command consumer)
  set_tests_properties(consumer.${way} PROPERTIES FIXTURES_REQUIRED "cleaned;${fixture}")
endfunction()

glcu_add_consumer(FetchContent committed -DGLCU_URL=file://${repository}
  -DCUDAToolkit_ROOT=${CUDAToolkit_BIN_DIR}/..)
add_test(NAME consumer.plain
  COMMAND ${scripts}/build-plainly ${PROJECT_SOURCE_DIR} ${CMAKE_CUDA_COMPILER})
add_test(NAME consumer.run COMMAND ${scripts}/check-run ${PROJECT_SOURCE_DIR})
set_tests_properties(consumer.run PROPERTIES ENVIRONMENT CUDACXX=${CMAKE_CUDA_COMPILER})
add_test(NAME consumer.toolkit_choice COMMAND ${scripts}/check-toolkit-choice ${PROJECT_SOURCE_DIR})

if(GLCU_INSTALL)
  glcu_add_consumer(find_package installed -DCMAKE_PREFIX_PATH=${prefix}
    -DGLCU_VERSION=${PROJECT_VERSION} -DJIT=ON
    -DWITH_CUDA=ON -DCMAKE_CUDA_COMPILER=${CMAKE_CUDA_COMPILER})
  # NVRTC opens its own builtins library by name, so its folder must be on the library path.
  cmake_path(GET CUDA_nvrtc_LIBRARY PARENT_PATH nvrtc_folder)
  set_tests_properties(consumer.find_package PROPERTIES
    ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:${nvrtc_folder})
  add_test(NAME consumer.pkg_config
    COMMAND ${scripts}/build-with-pkg-config ${prefix} ${CMAKE_CUDA_COMPILER})
  set_tests_properties(consumer.pkg_config PROPERTIES FIXTURES_REQUIRED installed)
  add_subdirectory(includes)

  add_test(NAME consumer.install_viewer COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR}
    --prefix ${projects}/viewer-prefix --component viewer)
  add_test(NAME consumer.install_viewer_library COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR}
    --prefix ${projects}/viewer-prefix --component library)
  set_tests_properties(consumer.install_viewer consumer.install_viewer_library PROPERTIES
    FIXTURES_REQUIRED cleaned FIXTURES_SETUP viewer_installed RESOURCE_LOCK viewer_prefix)
  add_test(NAME consumer.viewer
    COMMAND ${CMAKE_CTEST_COMMAND}
      --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/viewer ${projects}/viewer
      --build-generator ${CMAKE_GENERATOR}
      --build-options -DCMAKE_PREFIX_PATH=${projects}/viewer-prefix
        -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCUDAToolkit_ROOT=${CUDAToolkit_BIN_DIR}/..
      --test-command consumer)
  set_tests_properties(consumer.viewer PROPERTIES FIXTURES_REQUIRED viewer_installed)
endif()

if(GLCU_INSTALL AND PROJECT_IS_TOP_LEVEL)
  add_test(NAME consumer.install_manual COMMAND ${install} docs)
  set_tests_properties(consumer.install_manual PROPERTIES
    FIXTURES_SETUP installed DEPENDS consumer.install)
  add_test(NAME consumer.manual_links COMMAND ${GLCU_MARKDOWN_PYTHON} -B
    ${PROJECT_SOURCE_DIR}/tests/manual/links.py ${prefix}/${CMAKE_INSTALL_DOCDIR})
  set_tests_properties(consumer.manual_links PROPERTIES FIXTURES_REQUIRED installed)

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
