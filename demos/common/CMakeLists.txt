include(Glad.cmake)

find_package(OpenGL REQUIRED COMPONENTS EGL)

add_library(glcu_egl STATIC egl_context.cpp)
target_include_directories(glcu_egl PUBLIC ${PROJECT_SOURCE_DIR}/demos)
target_compile_definitions(glcu_egl PRIVATE EGL_NO_X11)
target_link_libraries(glcu_egl PUBLIC glcu_glad PRIVATE OpenGL::EGL)

find_package(ICU REQUIRED COMPONENTS uc)

add_library(glcu_text STATIC text.cpp)
target_include_directories(glcu_text PUBLIC ${PROJECT_SOURCE_DIR}/demos)
target_link_libraries(glcu_text PRIVATE ICU::uc)

find_package(glfw3 3.3 REQUIRED)
find_package(glm REQUIRED)
find_package(CLI11 REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_library(STB_LIBRARY stb REQUIRED)

add_library(glcu_stb INTERFACE)
target_include_directories(glcu_stb SYSTEM INTERFACE ${STB_INCLUDE_DIR})
target_link_libraries(glcu_stb INTERFACE ${STB_LIBRARY})

# Shaders and images are embedded, so that the programs run from any directory.
file(GLOB_RECURSE embedded_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/assets/*.png)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
glcu_embed_files(${generated}/shaders_and_assets.inc ${PROJECT_SOURCE_DIR} ${embedded_files})
set_source_files_properties(embedded.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

add_library(glcu_demo_common STATIC
  cuda.cpp embedded.cpp gl.cpp image.cpp program.cpp
  display/canvas.cpp display/display.cpp display/window.cpp
  monitor/context_monitor.cpp monitor/fence.cpp monitor/watchdog.cpp)
target_include_directories(glcu_demo_common PRIVATE ${generated})
target_link_libraries(glcu_demo_common
  PUBLIC glcu::glcu glcu_egl glcu_viewer_base glcu_viewer_headers Threads::Threads
  PRIVATE CLI11::CLI11 glfw glcu_stb)

find_path(IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui REQUIRED)
find_library(IMGUI_LIBRARY imgui REQUIRED)

add_library(glcu_demo_panel STATIC display/panel.cpp)
target_include_directories(glcu_demo_panel SYSTEM PUBLIC ${IMGUI_INCLUDE_DIR})
# Debian builds Dear ImGui against its stb library.
target_link_libraries(glcu_demo_panel PUBLIC glcu_demo_common ${IMGUI_LIBRARY} glcu_stb
  PRIVATE glfw ${CMAKE_DL_LIBS})
