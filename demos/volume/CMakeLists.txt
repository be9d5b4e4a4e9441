add_subdirectory(filters)

# Textures and rays. The marcher's source is in shaders/, for GL and C++ alike.
add_library(glcu_volume STATIC
  render/cuda_renderer.cpp data/cuda_writer.cu data/empty_space.cpp data/filter_chain.cpp render/gl_renderer.cpp
  render/host_renderer.cpp data/host_writer.cpp render/look.cpp render/march_kernel.cu data/survey.cpp data/texture.cpp data/volume.cpp)
target_include_directories(glcu_volume PUBLIC ${PROJECT_SOURCE_DIR}/shaders)
target_link_libraries(glcu_volume PUBLIC glcu_demo_common glcu_readers glcu_volume_filters)
# GL's shaders divide and take powers with the same approximate instructions.
set_source_files_properties(render/march_kernel.cu PROPERTIES COMPILE_OPTIONS --use_fast_math)

add_library(glcu_volume_viewer STATIC
  viewer/controls.cpp viewer/nebula_subject.cpp viewer/scan_subject.cpp viewer/transfer_editor.cpp viewer/viewer.cpp)
target_link_libraries(glcu_volume_viewer PUBLIC glcu_volume glcu_demo_panel Threads::Threads)

add_executable(glcu-volume main.cpp)
target_link_libraries(glcu-volume PRIVATE glcu_volume_viewer)
