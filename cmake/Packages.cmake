# The target glcu-packages builds the demos, then packs everything that is installed by default into
# a .tar.gz and a .deb.

set(CPACK_GENERATOR TGZ)
find_program(GLCU_SHLIBDEPS dpkg-shlibdeps DOC "Finds what the .deb depends on")
if(GLCU_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_SOURCE_GENERATOR "") # git archive makes a better one.
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME glcu-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION "Headers that share OpenGL buffers and textures with CUDA, their CMake package,
the manual and the demos.")
# Every user can read the installed folders, whatever the packager's umask.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_MAINTAINER glcu)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebDependencies.cmake)
# GLFW opens libGL at run time, where dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl1)
# glcu-cook needs NVRTC and CUDA's headers. A toolkit often comes from outside apt, so they cannot
# be required.
set(toolkit ${CUDAToolkit_VERSION_MAJOR}-${CUDAToolkit_VERSION_MINOR})
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cuda-nvrtc-${toolkit}, cuda-cudart-dev-${toolkit}")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cuda-toolkit, cmake (>= 3.25), libglfw3-dev")
include(CPack)

add_custom_target(glcu-packages COMMAND ${CMAKE_CPACK_COMMAND}
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR} USES_TERMINAL VERBATIM)
glcu_list_targets(packaged ${PROJECT_SOURCE_DIR}/demos EXECUTABLE)
add_dependencies(glcu-packages ${packaged})
