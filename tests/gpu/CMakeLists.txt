set(libraries glcu_test_support glcu_demo_common)

glcu_add_test(glcu-gpu-kernels GPU
  SOURCES es_test.cu kernel_test.cu ordering_test.cu round_trip_test.cu sampler_test.cu
    sampler_kinds_test.cu
  LIBRARIES ${libraries})
glcu_join_cuda(glcu-gpu-kernels)

glcu_add_test(glcu-gpu-memory GPU SOURCES memory_test.cu LIBRARIES ${libraries})

glcu_add_test(glcu-gpu-checked GPU SOURCES checked_test.cu LIBRARIES ${libraries})
target_compile_definitions(glcu-gpu-checked PRIVATE GLCU_CHECKED)

add_subdirectory(volume)
add_subdirectory(simulation)
add_subdirectory(particles)
add_subdirectory(filters)
add_subdirectory(transfer)
add_subdirectory(lost_context)
add_subdirectory(modules)
add_subdirectory(cook)
add_subdirectory(viewer)
