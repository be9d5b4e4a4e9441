# glcu::viewer, and the renderers that it shares with the demos. GLM, stb and the headers of OpenGL,
# EGL and X11 are needed only to build it: it opens the GL and X libraries when it first needs them.

find_package(glm REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_path(GLCU_EGL_HEADERS EGL/egl.h REQUIRED)
find_path(GLCU_GLX_HEADERS GL/glx.h REQUIRED)
find_path(GLCU_X11_HEADERS X11/Xlib.h REQUIRED)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# The host passes of nvcc only launch kernels, which it optimises regardless.
string(REPLACE -O3 -O1 CMAKE_CUDA_FLAGS_RELEASE "${CMAKE_CUDA_FLAGS_RELEASE}")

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

# The demos link the first two of these libraries.
add_library(glcu_viewer_base STATIC
  base/camera.cpp base/png.cpp gl/painter.cpp points/splat_view.cpp ui/font.cpp ui/overlay.cpp
  volume/appearance.cpp volume/scene_setup.cpp volume/slices.cpp)

add_library(glcu_viewer_kernels STATIC points/splat.cu processor/kernels.cu volume/march_kernel.cu)
# Match GL's shaders, which use the approximate instructions for division and powers.
set_source_files_properties(volume/march_kernel.cu PROPERTIES COMPILE_OPTIONS --use_fast_math)

add_library(glcu_viewer STATIC
  panes/image_content.cpp panes/legend.cpp panes/orbit.cpp panes/pane.cpp panes/points_content.cpp
  panes/ranges.cpp panes/volume_content.cpp panes/words.cpp panes/workspace.cpp
  processor/cuda_processor.cpp processor/host_processor.cpp
  session/exit_hook.cpp session/inbox.cpp session/mailbox.cpp session/session.cpp
  session/source.cpp session/stage.cpp session/stage_thread.cpp session/viewer.cpp
  window/headless_context.cpp window/window.cpp)
add_library(glcu::viewer ALIAS glcu_viewer)
target_include_directories(glcu_viewer INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(glcu_viewer
  PUBLIC glcu::cxx17
  PRIVATE glcu_viewer_base glcu_viewer_kernels pthread)

# stb and Xlib define many short names. The CPU's renderers are the only host code that gains from -O3.
set_source_files_properties(base/png.cpp processor/host_processor.cpp window/window.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
string(REGEX MATCH -O3 full_optimisation "${CMAKE_CXX_FLAGS_RELEASE}")
string(REPLACE -O3 -O1 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set_source_files_properties(processor/host_processor.cpp
  PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:${full_optimisation}>")

foreach(name viewer viewer_base viewer_kernels)
  set_target_properties(glcu_${name} PROPERTIES EXPORT_NAME ${name})
  target_link_libraries(glcu_${name} PRIVATE $<BUILD_INTERFACE:glcu_viewer_headers>)
  target_include_directories(glcu_${name} SYSTEM PRIVATE
    ${generated} ${STB_INCLUDE_DIR} ${GLCU_EGL_HEADERS} ${GLCU_GLX_HEADERS} ${GLCU_X11_HEADERS})
endforeach()
