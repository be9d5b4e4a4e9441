# The installed headers compile before and after the headers of other libraries.

include(../../compile/CompileTest.cmake)

# This uses -I, because the compiler does not report a macro that a system header redefines.
set(compiler ${CMAKE_CXX_COMPILER} -std=c++17 -I${prefix}/${CMAKE_INSTALL_INCLUDEDIR}
  ${cuda_includes} -Wall -Wextra -Wshadow -Werror)
set(glad "-isystem$<TARGET_PROPERTY:glcu_glad,INTERFACE_INCLUDE_DIRECTORIES>")

function(glcu_check_order name)
  set(command ${compiler} ${glad} -fsyntax-only)
  glcu_compile_test(includes.${name}_before INCLUDE ${ARGN} ${host_headers} COMMAND ${command})
  # Only glcu.hpp declares anything outside namespace glcu, and check-names covers the macros.
  glcu_compile_test(includes.${name}_after INCLUDE glcu/glcu.hpp ${ARGN} COMMAND ${command})
endfunction()

# Each needs its own file: a loader conflicts with other loaders, and with the GL/gl.h that
# cuda_gl_interop.h includes.
glcu_check_order(glad glad/gl.h)
glcu_check_order(glew GL/glew.h)
glcu_check_order(epoxy epoxy/gl.h)
glcu_check_order(cuda_gl_interop_and_x11 cuda_gl_interop.h X11/Xlib.h X11/Xutil.h GL/glx.h)

add_test(NAME includes.no_foreign_names COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-names
  ${prefix}/${CMAKE_INSTALL_INCLUDEDIR} ${compiler})

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES LABELS consumer FIXTURES_REQUIRED installed)
