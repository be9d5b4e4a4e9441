# The component "viewer": glcu::viewer's headers, its static libraries, and their part of the package.
# It has an export file of its own, so the component "library" stays complete without it.

# OPTIONAL, since ./run builds only what the demo that was asked for needs.
install(TARGETS glcu_viewer glcu_viewer_base glcu_viewer_kernels EXPORT glcu-viewer-targets
  ARCHIVE COMPONENT viewer OPTIONAL INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY viewer/glcu TYPE INCLUDE COMPONENT viewer)
install(EXPORT glcu-viewer-targets NAMESPACE glcu:: DESTINATION ${package_dir} COMPONENT viewer)
