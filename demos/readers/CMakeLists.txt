# Debian's NIFTIConfig.cmake names files that its package lacks, so the library is found directly.
find_path(NIFTI_INCLUDE_DIR nifti2_io.h PATH_SUFFIXES nifti REQUIRED)
find_library(NIFTI_LIBRARY nifti2 REQUIRED)
find_package(ZLIB REQUIRED)

add_library(glcu_nifti INTERFACE)
target_include_directories(glcu_nifti SYSTEM INTERFACE ${NIFTI_INCLUDE_DIR})
target_link_libraries(glcu_nifti INTERFACE ${NIFTI_LIBRARY} ZLIB::ZLIB)

find_path(TEEM_INCLUDE_DIR teem/nrrd.h REQUIRED)
find_library(TEEM_LIBRARY teem REQUIRED)
find_package(BZip2 REQUIRED)
find_package(CLI11 REQUIRED)

add_library(glcu_readers STATIC
  command_line.cpp data_files.cpp decoder.cpp fields.cpp input_file.cpp layout.cpp load.cpp
  metaimage.cpp nifti.cpp nrrd.cpp orientation.cpp png_slices.cpp raw.cpp scan.cpp statistics.cpp
  text.cpp)
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(glcu_readers SYSTEM PRIVATE ${TEEM_INCLUDE_DIR})
target_link_libraries(glcu_readers
  PUBLIC glcu_demo_common
  PRIVATE BZip2::BZip2 CLI11::CLI11 glcu_nifti glcu_stb ${TEEM_LIBRARY})
