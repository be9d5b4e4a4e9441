# Debian's CMake packages for nifti_clib and GDCM refer to files that it does not ship, so these
# libraries are found directly.
function(glcu_find_library target header folders)
  find_path(${target}_INCLUDE_DIR ${header} PATH_SUFFIXES ${folders} REQUIRED)
  add_library(${target} INTERFACE)
  target_include_directories(${target} SYSTEM INTERFACE ${${target}_INCLUDE_DIR})
  foreach(name IN LISTS ARGN)
    find_library(${name}_LIBRARY ${name} REQUIRED)
    target_link_libraries(${target} INTERFACE ${${name}_LIBRARY})
  endforeach()
endfunction()
glcu_find_library(glcu_nifti nifti2_io.h nifti nifti2 z)
glcu_find_library(glcu_teem teem/nrrd.h . teem)
glcu_find_library(glcu_gdcm gdcmReader.h "gdcm-3.0;gdcm-3.2" gdcmMSFF gdcmDSED gdcmCommon)
glcu_find_library(glcu_hdf5 hdf5.h hdf5/serial) # minc.h includes it.
glcu_find_library(glcu_minc minc.h . minc2 netcdf)
find_package(Boost CONFIG REQUIRED COMPONENTS iostreams)
find_package(CLI11 REQUIRED)
find_package(glm REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF REQUIRED)

add_library(glcu_reader_io STATIC
  io/data_files.cpp io/fields.cpp io/input_file.cpp io/layout.cpp io/text.cpp)
target_include_directories(glcu_reader_io SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(glcu_reader_io PUBLIC glcu_text glm::glm PRIVATE Boost::iostreams)

add_executable(glcu-decode-volume decoder/dicom_file.cpp decoder/dicom_series.cpp
  decoder/folder.cpp decoder/main.cpp decoder/png.cpp decoder/slice_order.cpp decoder/tiff.cpp
  decoder/tiff_description.cpp decoder/minc.cpp)
target_link_libraries(glcu-decode-volume
  PRIVATE glcu_gdcm glcu_hdf5 glcu_minc glcu_reader_io PNG::PNG TIFF::TIFF)

add_library(glcu_readers STATIC
  command_line.cpp load.cpp scan.cpp statistics.cpp formats/decoder_process.cpp
  formats/metaimage.cpp formats/mrc.cpp formats/nifti.cpp formats/nrrd.cpp formats/numpy.cpp
  formats/raw.cpp formats/vtk.cpp)
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(glcu_readers
  PUBLIC glcu_demo_common glcu_reader_io PRIVATE CLI11::CLI11 glcu_nifti glcu_teem)
add_dependencies(glcu_readers glcu-decode-volume)
