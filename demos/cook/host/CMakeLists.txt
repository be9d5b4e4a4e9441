find_package(PkgConfig REQUIRED)
pkg_check_modules(media REQUIRED IMPORTED_TARGET GLOBAL libexif libjpeg libpng sndfile)
find_library(NETPBM_LIBRARY netpbm REQUIRED)

# A library of its own, so that the macros of these C libraries stay out of the host's unity build.
add_library(glcu_cook_media STATIC
  inputs/orientation.cpp inputs/picture_file.cpp inputs/sound_file.cpp
  inputs/jpeg.cpp inputs/png.cpp inputs/pnm.cpp)
target_link_libraries(glcu_cook_media
  PUBLIC glcu_demo_common
  PRIVATE glcu_text PkgConfig::media ${NETPBM_LIBRARY})

# The chain tests link these files against the fake CUDA runtime. They form a unity group of their
# own, so that those tests do not pull in the rest, which needs NVRTC and the real runtime.
set(chain_sources
  chain/attribute_data.cpp chain/chain.cpp chain/gl_objects.cpp chain/gpu_storage.cpp
  chain/input_slot.cpp chain/sizes.cpp chain/stage.cpp chain/wiring.cpp
  loading/library.cpp
  program/describe.cpp program/output_renderer.cpp)
set(host_sources
  inputs/sources.cpp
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
  PRIVATE CLI11::CLI11 glcu::jit glcu_cook_media glcu_demo_panel glcu_readers)
