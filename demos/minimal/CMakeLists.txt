find_package(glfw3 3.3 REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL)

foreach(example buffer cameras texture2d texture3d)
  add_executable(glcu-minimal-${example} ${example}.cu)
  target_link_libraries(glcu-minimal-${example} PRIVATE glcu::cxx17 glfw OpenGL::OpenGL)
  set_target_properties(glcu-minimal-${example} PROPERTIES CUDA_STANDARD 17)
endforeach()
target_link_libraries(glcu-minimal-texture2d PRIVATE glcu_stb)
