glcu_add_test(glcu-unit-cook-manifest
  SOURCES commands_test.cpp manifest_test.cpp
  LIBRARIES glcu_cook_manifest glcu_test_process)
add_dependencies(glcu-unit-cook-manifest glcu-cook)

list(JOIN CUDAToolkit_INCLUDE_DIRS " -isystem " cuda_includes)
target_compile_definitions(glcu-unit-cook-manifest PRIVATE
  FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}"
  BUILT_EXAMPLES="${PROJECT_BINARY_DIR}/share/glcu/operators"
  C_COMPILER="${CMAKE_C_COMPILER}"
  CXX_COMPILER="${CMAKE_CXX_COMPILER}"
  CUDA_COMPILER="${CMAKE_CUDA_COMPILER}"
  INCLUDES="-I${PROJECT_SOURCE_DIR}/interop -isystem ${cuda_includes}")
