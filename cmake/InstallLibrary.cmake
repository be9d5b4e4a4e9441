# The headers, and the package that find_package(glcu) reads: the component "library".

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/glcu)
write_basic_package_version_file(glcu-config-version.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

install(TARGETS glcu glcu_jit EXPORT glcu-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY interop/glcu ${PROJECT_BINARY_DIR}/interop/generated/glcu
  TYPE INCLUDE COMPONENT library)
install(EXPORT glcu-targets NAMESPACE glcu:: DESTINATION ${package_dir} COMPONENT library)
install(FILES cmake/glcu-config.cmake cmake/glcu-cuda-standard.cmake cmake/glcu-find-cuda.cmake
  ${PROJECT_BINARY_DIR}/glcu-config-version.cmake
  DESTINATION ${package_dir} COMPONENT library)
install(FILES LICENSE TYPE DOC COMPONENT library)
