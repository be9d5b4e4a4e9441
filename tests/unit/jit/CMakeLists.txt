set(source ${CMAKE_CURRENT_SOURCE_DIR}/kernels.cu)
set(fatbin ${CMAKE_CURRENT_BINARY_DIR}/kernels.fatbin)
add_custom_command(OUTPUT ${fatbin} DEPENDS ${source} DEPFILE ${fatbin}.d
  COMMAND ${CMAKE_CUDA_COMPILER} -std=c++20 -I${PROJECT_SOURCE_DIR}/interop -arch=sm_75 --fatbin
    $<$<BOOL:${GLCU_CHECKED}>:-DGLCU_CHECKED> -MD -MF ${fatbin}.d -o ${fatbin} ${source}
  COMMAND_EXPAND_LISTS VERBATIM)

add_library(glcu_test_kernels STATIC specimens.cpp)
set_source_files_properties(specimens.cpp PROPERTIES OBJECT_DEPENDS "${source};${fatbin}")
target_compile_definitions(glcu_test_kernels PRIVATE
  KERNELS_SOURCE="${source}" KERNELS_FATBIN="${fatbin}")
target_link_libraries(glcu_test_kernels PUBLIC glcu::jit glcu_test_support)

glcu_add_test(glcu-unit-jit SOURCES compile_test.cpp rules_test.cpp LIBRARIES glcu_test_kernels)
