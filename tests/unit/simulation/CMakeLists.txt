add_library(glcu_test_specimens STATIC specimens.cpp)
target_include_directories(glcu_test_specimens PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(glcu_test_specimens PUBLIC glcu_particle_simulation)
# The GPU tests and the benchmarks check millions of particles with it.
target_compile_options(glcu_test_specimens PRIVATE -O2)

glcu_add_test(glcu-unit-simulation SOURCES reference_test.cpp LIBRARIES glcu_test_specimens)
