find_package(benchmark REQUIRED)

# The tests do not need this program, which is slow to compile. `./run build` and `./run bench` build it.
add_executable(glcu-bench EXCLUDE_FROM_ALL
  comparison.cpp main.cpp array_views_row.cu cook_rows.cpp fill_rows.cu filter_rows.cu
  hand_off_rows.cu layout_rows.cu pack_rows.cu particle_rows.cpp ray_rows.cpp swap_chain_rows.cu
  splat_rows.cpp transfer_rows.cu viewer_frame.cpp viewer_rows.cu)
target_link_libraries(glcu-bench PRIVATE
  glcu::viewer glcu_cook_host glcu_demo_common glcu_particles glcu_volume glcu_volume_filters
  glcu_test_gl glcu_test_specimens glcu_test_transfer benchmark::benchmark)

find_package(nlohmann_json 3 REQUIRED)
set(commit_source ${CMAKE_CURRENT_BINARY_DIR}/commit.cpp)
add_custom_target(glcu_bench_commit
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${commit_source}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/commit.cmake
  BYPRODUCTS ${commit_source})
set_source_files_properties(${commit_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(glcu-bench PRIVATE compile_row.cpp report.cpp ${commit_source})
target_link_libraries(glcu-bench PRIVATE nlohmann_json::nlohmann_json)
list(GET CUDAToolkit_INCLUDE_DIRS 0 cuda_include)
set_source_files_properties(compile_row.cpp PROPERTIES COMPILE_DEFINITIONS
  "GLCU_INTEROP_DIR=\"${PROJECT_SOURCE_DIR}/interop\";GLCU_CUDA_INCLUDE_DIR=\"${cuda_include}\"")
glcu_join_cuda(glcu-bench)

# Counts the heap allocations of a warm map.
target_sources(glcu-bench PRIVATE ../contract/allocations.cpp)
set_source_files_properties(../contract/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
