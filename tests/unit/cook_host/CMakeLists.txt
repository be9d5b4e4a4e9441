glcu_add_test(glcu-unit-cook-host
  SOURCES loading_test.cpp media_test.cpp planning_test.cpp
  LIBRARIES glcu_cook_host glcu_test_process glcu_test_support PkgConfig::media)
add_dependencies(glcu-unit-cook-host glcu-cook)

glcu_add_test(glcu-unit-cook-chain
  SOURCES chain_test.cpp
  LIBRARIES glcu_cook_host glcu_test_support glcu_fake_cuda)
set_target_properties(glcu-unit-cook-chain PROPERTIES CUDA_RUNTIME_LIBRARY None)

set(probes)
foreach(variant IN ITEMS probe newer incomplete)
  string(TOUPPER ${variant} macro)
  add_library(glcu_test_${variant} MODULE probe.c)
  target_include_directories(glcu_test_${variant} PRIVATE ${PROJECT_SOURCE_DIR}/interop)
  target_compile_definitions(glcu_test_${variant} PRIVATE ${macro})
  set_target_properties(glcu_test_${variant} PROPERTIES PREFIX "" OUTPUT_NAME ${variant})
  list(APPEND probes glcu_test_${variant})
endforeach()

foreach(program IN ITEMS glcu-unit-cook-host glcu-unit-cook-chain)
  add_dependencies(${program} glcu-operators ${probes})
  target_compile_definitions(${program} PRIVATE GLCU_PROBES="${CMAKE_CURRENT_BINARY_DIR}")
endforeach()
