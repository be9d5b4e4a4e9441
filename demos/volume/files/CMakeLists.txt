# Debian's NIFTIConfig.cmake names files that its package lacks, so the library is found directly.
find_path(NIFTI_INCLUDE_DIR nifti2_io.h PATH_SUFFIXES nifti REQUIRED)
find_library(NIFTI_LIBRARY nifti2 REQUIRED)
find_package(ZLIB REQUIRED)

add_library(glcu_nifti INTERFACE)
target_include_directories(glcu_nifti SYSTEM INTERFACE ${NIFTI_INCLUDE_DIR})
target_link_libraries(glcu_nifti INTERFACE ${NIFTI_LIBRARY} ZLIB::ZLIB)

add_library(glcu_volume_files STATIC input_file.cpp nifti.cpp scan.cpp)
target_link_libraries(glcu_volume_files PUBLIC glcu_demo_common PRIVATE glcu_nifti)
