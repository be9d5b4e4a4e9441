# glcu_glad: the OpenGL 4.5 core loader, generated at build time.

glcu_find_python(GLCU_GLAD_PYTHON glad.generator.c "python3-glad, or glad2 with pip")

# A context that reports an older version still has the later functions, as these extensions.
set(glad_extensions
  ARB_buffer_storage ARB_clear_buffer_object ARB_clear_texture ARB_compute_shader ARB_copy_image
  ARB_direct_state_access ARB_get_texture_sub_image ARB_invalidate_subdata ARB_sampler_objects
  ARB_separate_shader_objects ARB_shader_image_load_store ARB_texture_storage ARB_texture_view
  ARB_clip_control ARB_shader_subroutine ARB_viewport_array
  KHR_debug KHR_robustness EXT_memory_object EXT_memory_object_fd)
list(TRANSFORM glad_extensions PREPEND GL_)
list(JOIN glad_extensions , glad_extensions)

set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
  COMMAND ${GLCU_GLAD_PYTHON} -m glad --quiet --reproducible --api gl:core=4.5
    --extensions ${glad_extensions} --out-path ${glad_dir} c
  COMMENT "Generating the OpenGL loader"
  VERBATIM)
add_library(glcu_glad STATIC ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h)
target_include_directories(glcu_glad SYSTEM PUBLIC ${glad_dir}/include)
set_target_properties(glcu_glad PROPERTIES POSITION_INDEPENDENT_CODE ON)
