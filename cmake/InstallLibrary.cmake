# The component "library": the headers, the package that find_package(glcu) reads, and glcu.pc.

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/glcu)
write_basic_package_version_file(glcu-config-version.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

install(TARGETS glcu glcu_cxx17 glcu_jit glcu_jit_cxx17 EXPORT glcu-targets
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY interop/glcu ${PROJECT_BINARY_DIR}/interop/generated/glcu
  TYPE INCLUDE COMPONENT library)
install(EXPORT glcu-targets NAMESPACE glcu:: DESTINATION ${package_dir} COMPONENT library)
install(FILES cmake/glcu-config.cmake cmake/glcu-cuda-standard.cmake cmake/glcu-find-cuda.cmake
  ${PROJECT_BINARY_DIR}/glcu-config-version.cmake
  DESTINATION ${package_dir} COMPONENT library)
install(FILES LICENSE TYPE DOC COMPONENT library)

# glcu.pc names no toolkit: nvcc finds its own, and NVIDIA's .pc files have a version in their names.
file(RELATIVE_PATH pc_includedir
  ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE pc_libraries)
set(pc_definitions "")
foreach(option GLCU_CHECKED GLCU_NVTX)
  if(${option})
    string(APPEND pc_definitions " -D${option}")
  endif()
endforeach()
configure_file(cmake/glcu.pc.in glcu.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/glcu.pc
  DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig COMPONENT library)
