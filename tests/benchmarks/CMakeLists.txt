find_package(benchmark REQUIRED)

add_executable(glcu-bench
  comparison.cpp main.cpp fill_rows.cu filter_rows.cu hand_off_rows.cu particle_rows.cpp ray_rows.cpp swap_chain_rows.cu splat_rows.cpp transfer_rows.cu)
target_link_libraries(glcu-bench PRIVATE glcu_demo_common glcu_particles glcu_volume glcu_test_gl glcu_test_specimens glcu_volume_filters benchmark::benchmark)
