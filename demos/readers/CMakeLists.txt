# Debian's NIFTIConfig.cmake refers to files that the package lacks, so find the library directly.
find_path(NIFTI_INCLUDE_DIR nifti2_io.h PATH_SUFFIXES nifti REQUIRED)
find_library(NIFTI_LIBRARY nifti2 REQUIRED)
find_path(TEEM_INCLUDE_DIR teem/nrrd.h REQUIRED)
find_library(TEEM_LIBRARY teem REQUIRED)
find_package(BZip2 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(ZLIB REQUIRED)

add_library(glcu_nifti INTERFACE)
target_include_directories(glcu_nifti SYSTEM INTERFACE ${NIFTI_INCLUDE_DIR})
target_link_libraries(glcu_nifti INTERFACE ${NIFTI_LIBRARY} ZLIB::ZLIB)

add_library(glcu_readers STATIC
  command_line.cpp load.cpp scan.cpp statistics.cpp
  formats/metaimage.cpp formats/nifti.cpp formats/nrrd.cpp formats/orientation.cpp
  formats/png_slices.cpp formats/raw.cpp
  io/data_files.cpp io/decoder.cpp io/fields.cpp io/input_file.cpp io/layout.cpp io/text.cpp)
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(glcu_readers SYSTEM PRIVATE ${TEEM_INCLUDE_DIR})
target_link_libraries(glcu_readers
  PUBLIC glcu_demo_common
  PRIVATE BZip2::BZip2 CLI11::CLI11 glcu_nifti glcu_stb glcu_text ${TEEM_LIBRARY})
