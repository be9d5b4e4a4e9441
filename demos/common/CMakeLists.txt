include(Glad.cmake)

find_package(OpenGL REQUIRED COMPONENTS EGL)

add_library(glcu_egl STATIC egl_context.cpp)
target_include_directories(glcu_egl PUBLIC ${PROJECT_SOURCE_DIR}/demos)
target_compile_definitions(glcu_egl PRIVATE EGL_NO_X11)
target_link_libraries(glcu_egl PUBLIC glcu_glad PRIVATE OpenGL::EGL)
