find_package(BZip2 REQUIRED)
find_package(TIFF REQUIRED)
set(libraries BZip2::BZip2 glcu_nifti glcu_test_process glcu_readers)

glcu_add_test(glcu-unit-files
  SOURCES headerless_test.cpp info_test.cpp metaimage_test.cpp nifti_test.cpp nrrd_test.cpp
    array_test.cpp dicom_test.cpp tiff_test.cpp minc_test.cpp
  LIBRARIES ${libraries} glcu_hdf5 glcu_minc TIFF::TIFF)
if(GLCU_SANITIZE)
  target_compile_definitions(glcu-unit-files PRIVATE GLCU_SANITIZED)
endif()
add_dependencies(glcu-unit-files glcu-volume)

glcu_add_test(glcu-public-files SOURCES public_files_test.cpp LIBRARIES ${libraries})
