add_subdirectory(filters)

add_library(glcu_volume STATIC
  data/cuda_writer.cu data/empty_space.cpp data/filter_chain.cpp data/host_writer.cpp
  data/texture.cpp data/volume.cpp data/voxel_sample.cpp
  render/cuda_renderer.cpp render/gl_renderer.cpp render/host_renderer.cpp)
target_link_libraries(glcu_volume
  PUBLIC glcu_demo_common glcu_readers glcu_viewer_kernels glcu_volume_filters)

add_library(glcu_volume_viewer STATIC
  viewer/controls.cpp viewer/nebula_dataset.cpp viewer/scan_dataset.cpp viewer/transfer_editor.cpp
  viewer/viewer.cpp)
target_link_libraries(glcu_volume_viewer PUBLIC glcu_volume glcu_demo_panel Threads::Threads)

add_executable(glcu-volume main.cpp)
target_link_libraries(glcu-volume PRIVATE glcu_volume_viewer)
