# The chain tests link these files against the fake CUDA runtime. They form a unity group of their
# own, so that those tests do not pull in the rest, which needs NVRTC and the real runtime.
set(chain_sources
  chain/attribute_data.cpp chain/chain.cpp chain/gl_objects.cpp chain/gpu_storage.cpp
  chain/input_slot.cpp chain/sizes.cpp chain/stage.cpp chain/wiring.cpp
  loading/library.cpp
  program/describe.cpp program/output_renderer.cpp)
set(host_sources
  inputs/sources.cpp inputs/wav.cpp
  loading/code_cache.cpp loading/compiler.cpp loading/file_watch.cpp loading/kernel_operator.cpp
  loading/operator_factory.cpp
  program/chain_config.cpp program/controls.cpp program/host.cpp program/session.cpp
  program/test_runner.cpp)

add_library(glcu_cook_host STATIC
  ${chain_sources} ${host_sources} chain/convert.cu program/commands.cpp)
set_target_properties(glcu_cook_host PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(${chain_sources} PROPERTIES UNITY_GROUP chain)
set_source_files_properties(${host_sources} PROPERTIES UNITY_GROUP host)

find_package(CLI11 REQUIRED)
target_link_libraries(glcu_cook_host
  PUBLIC glcu_cook_manifest glcu_demo_common
  PRIVATE CLI11::CLI11 glcu::jit glcu_demo_panel glcu_readers)
