find_package(glfw3 3.3 REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL)

foreach(example buffer cameras texture2d texture3d)
  add_executable(glcu-minimal-${example} ${example}.cu)
  target_link_libraries(glcu-minimal-${example} PRIVATE glcu::glcu glfw OpenGL::OpenGL)
endforeach()
target_link_libraries(glcu-minimal-texture2d PRIVATE glcu_stb)
