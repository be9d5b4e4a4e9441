add_library(glcu_cook_host STATIC
  loading/blueprint.cpp chain/chain.cpp loading/code_cache.cpp program/commands.cpp loading/compiler.cpp program/controls.cpp chain/convert.cu chain/datum.cpp
  program/describe.cpp loading/files.cpp chain/gl_objects.cpp program/host.cpp chain/inlet.cpp loading/kernel_operator.cpp loading/library.cpp
  program/recipe.cpp program/screen.cpp program/session.cpp chain/sizes.cpp inputs/sources.cpp chain/stage.cpp chain/store.cpp program/trial.cpp inputs/wav.cpp
  chain/wiring.cpp)
find_package(CLI11 REQUIRED)
target_link_libraries(glcu_cook_host
  PUBLIC glcu_cook_manifest glcu_demo_common
  PRIVATE CLI11::CLI11 glcu::jit glcu_demo_panel glcu_readers)

# The chain compiles apart, so that tests can link it with a stand-in for the CUDA runtime.
set_target_properties(glcu_cook_host PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(
  chain/chain.cpp chain/datum.cpp program/describe.cpp chain/gl_objects.cpp chain/inlet.cpp loading/library.cpp program/screen.cpp chain/sizes.cpp
  chain/stage.cpp chain/store.cpp chain/wiring.cpp PROPERTIES UNITY_GROUP chain)
set_source_files_properties(
  loading/blueprint.cpp loading/code_cache.cpp loading/compiler.cpp program/controls.cpp loading/files.cpp program/host.cpp loading/kernel_operator.cpp
  program/recipe.cpp program/session.cpp inputs/sources.cpp program/trial.cpp inputs/wav.cpp PROPERTIES UNITY_GROUP host)
