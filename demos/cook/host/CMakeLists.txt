add_library(glcu_cook_host STATIC
  blueprint.cpp chain.cpp code_cache.cpp commands.cpp compiler.cpp controls.cpp convert.cu datum.cpp
  describe.cpp files.cpp gl_objects.cpp host.cpp inlet.cpp kernel_operator.cpp library.cpp
  recipe.cpp screen.cpp session.cpp sizes.cpp sources.cpp stage.cpp store.cpp trial.cpp wav.cpp
  wiring.cpp)
find_package(CLI11 REQUIRED)
target_link_libraries(glcu_cook_host
  PUBLIC glcu_cook_manifest glcu_demo_common
  PRIVATE CLI11::CLI11 glcu::jit glcu_demo_panel glcu_volume_files)

# The chain compiles apart, so that tests can link it with a stand-in for the CUDA runtime.
set_target_properties(glcu_cook_host PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(
  chain.cpp datum.cpp describe.cpp gl_objects.cpp inlet.cpp library.cpp screen.cpp sizes.cpp
  stage.cpp store.cpp wiring.cpp PROPERTIES UNITY_GROUP chain)
set_source_files_properties(
  blueprint.cpp code_cache.cpp compiler.cpp controls.cpp files.cpp host.cpp kernel_operator.cpp
  recipe.cpp session.cpp sources.cpp trial.cpp wav.cpp PROPERTIES UNITY_GROUP host)
