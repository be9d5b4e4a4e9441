# glcu_glad: the OpenGL 4.5 core loader, generated at build time.

glcu_find_python(GLCU_GLAD_PYTHON glad.generator.c "python3-glad, or glad2 with pip")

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
