# Builds the installed copy of demos/hosts against the installed package, and runs each host on the
# stand-in for CUDA and on a GPU.

# The plug-in host checks that libraries are unloaded, and sanitized programs never unload one.
if(GLCU_SANITIZE OR NOT GLCU_INSTALL OR NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

find_package(OpenGL REQUIRED COMPONENTS EGL)
add_library(glcu_shared_stand_in SHARED stand_in/library.cpp)
target_compile_definitions(glcu_shared_stand_in PRIVATE EGL_NO_X11)
target_link_libraries(glcu_shared_stand_in
  PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,glcu_fake_cuda> OpenGL::EGL)
target_link_options(glcu_shared_stand_in
  PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/stand_in/exports.map)
set(stand_in $<TARGET_FILE:glcu_shared_stand_in>)

set(hosts ${PROJECT_SOURCE_DIR}/demos/hosts)
set(built ${CMAKE_CURRENT_BINARY_DIR}/project)
add_test(NAME consumer.hosts.build
  COMMAND ${CMAKE_CTEST_COMMAND}
    --build-and-test ${prefix}/${CMAKE_INSTALL_DOCDIR}/demos/hosts ${built}
    --build-generator ${CMAKE_GENERATOR} --build-noclean
    --build-options -DCMAKE_PREFIX_PATH=${prefix} -DSTAND_IN=${stand_in}
      -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCUDAToolkit_ROOT=${CUDAToolkit_BIN_DIR}/..
      "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wno-missing-field-initializers"
      -DCMAKE_COMPILE_WARNING_AS_ERROR=${GLCU_WERROR})
set_tests_properties(consumer.hosts.build PROPERTIES
  FIXTURES_REQUIRED installed FIXTURES_SETUP hosts LABELS consumer TIMEOUT 600 COST 60)

# The further arguments are a command that launches the host.
function(glcu_add_host name)
  # The stand-in exports no memory, so shared buffers and swap chains take the copy route.
  add_test(NAME consumer.hosts.${name}
    COMMAND ${ARGN} ${built}/stand-in/glcu-stand-in-${name} --expect-fallback)
  add_test(NAME gpu.hosts.${name} COMMAND ${ARGN} ${built}/gpu/glcu-gpu-${name})
  set_tests_properties(consumer.hosts.${name} gpu.hosts.${name} PROPERTIES
    FIXTURES_REQUIRED hosts TIMEOUT 120)
  set_tests_properties(consumer.hosts.${name} PROPERTIES LABELS consumer)
  set_tests_properties(gpu.hosts.${name} PROPERTIES LABELS gpu SKIP_RETURN_CODE 77
    ENVIRONMENT __GLX_VENDOR_LIBRARY_NAME=nvidia) # Xvfb would choose Mesa.
endfunction()

set(with_display ${PROJECT_SOURCE_DIR}/tests/support/with-display)
glcu_add_host(qt ${with_display} env QT_QPA_PLATFORM=xcb)
glcu_add_host(sdl ${with_display} env SDL_VIDEODRIVER=x11)
glcu_add_host(plugins)
glcu_add_host(torch)
set_property(TEST consumer.hosts.torch PROPERTY ENVIRONMENT
  GLCU_STAND_IN=${stand_in} PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/stand_in PYTHONDONTWRITEBYTECODE=1)

# This target is never built. It gives clang-tidy and editors the flags of the hosts' sources.
find_package(PkgConfig REQUIRED)
pkg_check_modules(toolkits QUIET Qt6OpenGLWidgets sdl2)
file(GLOB sources ${hosts}/*/*.cpp)
add_library(glcu_host_sources OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(glcu_host_sources PRIVATE ${hosts})
target_include_directories(glcu_host_sources SYSTEM PRIVATE ${toolkits_INCLUDE_DIRS})
target_link_libraries(glcu_host_sources PRIVATE glcu::glcu)
set_source_files_properties(${hosts}/plugins/inverter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
