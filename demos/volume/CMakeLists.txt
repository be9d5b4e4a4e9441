add_subdirectory(filters)

add_library(glcu_volume STATIC
  data/cuda_writer.cu data/empty_space.cpp data/filter_chain.cpp data/host_writer.cpp
  data/texture.cpp data/volume.cpp data/voxel_sample.cpp
  render/appearance.cpp render/cuda_renderer.cpp render/gl_renderer.cpp render/host_renderer.cpp
  render/march_kernel.cu)
# The ray marcher's source is in shaders/, and is compiled both as GLSL and as C++.
target_include_directories(glcu_volume PUBLIC ${PROJECT_SOURCE_DIR}/shaders)
target_link_libraries(glcu_volume PUBLIC glcu_demo_common glcu_readers glcu_volume_filters)
# Match GL's shaders, which use the approximate instructions for division and powers.
set_source_files_properties(render/march_kernel.cu PROPERTIES COMPILE_OPTIONS --use_fast_math)

add_library(glcu_volume_viewer STATIC
  viewer/controls.cpp viewer/nebula_dataset.cpp viewer/scan_dataset.cpp viewer/transfer_editor.cpp
  viewer/viewer.cpp)
target_link_libraries(glcu_volume_viewer PUBLIC glcu_volume glcu_demo_panel Threads::Threads)

add_executable(glcu-volume main.cpp)
target_link_libraries(glcu-volume PRIVATE glcu_volume_viewer)
