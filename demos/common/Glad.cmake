# glcu_glad: the OpenGL 4.5 core loader, generated at build time.

function(glcu_python_has_glad result candidate)
  execute_process(COMMAND ${candidate} -c "import glad.generator.c"
    RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

# The distribution's package serves the distribution's interpreter, whichever is first on the PATH.
find_program(GLCU_GLAD_PYTHON NAMES python3 python HINTS /usr/bin VALIDATOR glcu_python_has_glad
  DOC "A Python interpreter that has glad 2")
if(NOT GLCU_GLAD_PYTHON)
  message(FATAL_ERROR "No Python has glad 2: install python3-glad, or run 'pip install glad2'")
endif()

set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
  COMMAND ${GLCU_GLAD_PYTHON} -m glad --quiet --reproducible --api gl:core=4.5
    --extensions GL_EXT_memory_object,GL_EXT_memory_object_fd --out-path ${glad_dir} c
  COMMENT "Generating the OpenGL loader"
  VERBATIM)
add_library(glcu_glad STATIC ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h)
target_include_directories(glcu_glad SYSTEM PUBLIC ${glad_dir}/include)
set_target_properties(glcu_glad PROPERTIES POSITION_INDEPENDENT_CODE ON)
