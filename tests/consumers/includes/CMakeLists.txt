# The installed headers beside other libraries' headers, in either order.

# With -I, since a compiler forgives a system header a redefined macro.
set(compiler ${CMAKE_CXX_COMPILER} -std=c++20 -I${prefix}/${CMAKE_INSTALL_INCLUDEDIR}
  ${cuda_includes} -Wall -Wextra -Wshadow -Werror)
set(glad "-isystem$<TARGET_PROPERTY:glcu_glad,INTERFACE_INCLUDE_DIRECTORIES>")

function(glcu_check_order name)
  foreach(place BEFORE AFTER)
    string(TOLOWER includes.${name}_${place} test)
    glcu_compile_together(${test} ${place} ${ARGN} COMMAND ${compiler} ${glad} -fsyntax-only)
  endforeach()
endfunction()

# Loaders exclude each other, and the GL/gl.h that the last line includes.
glcu_check_order(glad glad/gl.h)
glcu_check_order(glew GL/glew.h)
glcu_check_order(epoxy epoxy/gl.h)
glcu_check_order(cuda_gl_interop_and_x11 cuda_gl_interop.h X11/Xlib.h X11/Xutil.h GL/glx.h)

add_test(NAME includes.no_foreign_names COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-names
  ${prefix}/${CMAKE_INSTALL_INCLUDEDIR} ${compiler})

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES LABELS consumer FIXTURES_REQUIRED installed)
