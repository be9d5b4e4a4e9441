add_subdirectory(files)
add_subdirectory(filters)

# Textures and rays. The marcher's source is in shaders/, for GL and C++ alike.
add_library(glcu_volume STATIC
  cuda_renderer.cpp cuda_writer.cu empty_space.cpp filter_chain.cpp gl_renderer.cpp
  host_renderer.cpp host_writer.cpp look.cpp march_kernel.cu survey.cpp texture.cpp volume.cpp)
target_include_directories(glcu_volume PUBLIC ${PROJECT_SOURCE_DIR}/shaders)
target_link_libraries(glcu_volume PUBLIC glcu_demo_common glcu_volume_files glcu_volume_filters)
# GL's shaders divide and take powers with the same approximate instructions.
set_source_files_properties(march_kernel.cu PROPERTIES COMPILE_OPTIONS --use_fast_math)

add_library(glcu_volume_viewer STATIC
  controls.cpp nebula_subject.cpp scan_subject.cpp transfer_editor.cpp viewer.cpp)
target_link_libraries(glcu_volume_viewer PUBLIC glcu_volume glcu_demo_panel Threads::Threads)

add_executable(glcu-volume main.cpp)
target_link_libraries(glcu-volume PRIVATE glcu_volume_viewer)
