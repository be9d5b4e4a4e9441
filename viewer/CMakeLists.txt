# glcu::viewer and the renderers that it shares with the demos. GLM, stb and the headers of OpenGL,
# EGL and X11 are needed only to build it: it opens the GL and X libraries when it needs them.

find_package(glm REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(GLOB color_maps CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/assets/colormaps
  ${PROJECT_SOURCE_DIR}/assets/colormaps/*.png)
glcu_embed_files(${generated}/color_maps.inc ${PROJECT_SOURCE_DIR}/assets/colormaps ${color_maps})

# The internal headers, for the libraries below and for the demos. The ray marcher's source is in
# shaders/, and is compiled both as GLSL and as C++.
add_library(glcu_viewer_headers INTERFACE)
target_include_directories(glcu_viewer_headers INTERFACE
  ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/shaders)
target_link_libraries(glcu_viewer_headers INTERFACE glcu::glcu glm::glm)

# Host code that launches no kernel.
add_library(glcu_viewer_base STATIC
  base/camera.cpp base/png.cpp points/splat_view.cpp volume/appearance.cpp)
target_include_directories(glcu_viewer_base SYSTEM PRIVATE ${generated} ${STB_INCLUDE_DIR})
set_source_files_properties(base/png.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(glcu_viewer_kernels STATIC points/splat.cu volume/march_kernel.cu)
# Match GL's shaders, which use the approximate instructions for division and powers.
set_source_files_properties(volume/march_kernel.cu PROPERTIES COMPILE_OPTIONS --use_fast_math)

foreach(target glcu_viewer_base glcu_viewer_kernels)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:glcu_viewer_headers>)
endforeach()
