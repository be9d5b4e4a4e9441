add_subdirectory(files)

add_library(glcu_volume STATIC
  cuda_writer.cu host_writer.cpp renderer.cpp texture.cpp)
target_link_libraries(glcu_volume PUBLIC glcu_demo_common glcu_volume_files)

add_executable(glcu-volume main.cpp)
target_link_libraries(glcu-volume PRIVATE glcu_volume)
