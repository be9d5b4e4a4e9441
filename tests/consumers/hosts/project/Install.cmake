# The GPU builds in bin/, and in lib/ the libraries that a bare GPU host lacks.
#
#   component hosts   SDL, the plug-ins and PyTorch
#   component qt      Qt, which is several times their size

install(TARGETS glcu-gpu-sdl glcu-gpu-plugins gpu-glcu_torch gpu-headless
  gpu-converter gpu-inverter gpu-converter-symbolic gpu-inverter-symbolic
  RUNTIME_DEPENDENCY_SET hosts DESTINATION bin COMPONENT hosts)
install(PROGRAMS ${PROJECT_BINARY_DIR}/gpu/glcu-gpu-torch TYPE BIN COMPONENT hosts)
install(FILES pytorch/glcu_torch.py TYPE BIN COMPONENT hosts)

install(TARGETS glcu-gpu-qt RUNTIME_DEPENDENCY_SET qt DESTINATION bin COMPONENT qt)
foreach(file platforms/libqxcb.so xcbglintegrations/libqxcb-glx-integration.so)
  cmake_path(GET file PARENT_PATH kind)
  add_library(${kind} MODULE IMPORTED)
  set_target_properties(${kind} PROPERTIES
    IMPORTED_LOCATION ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS}/${file})
  install(IMPORTED_RUNTIME_ARTIFACTS ${kind}
    RUNTIME_DEPENDENCY_SET qt DESTINATION bin/${kind} COMPONENT qt)
endforeach()

foreach(component hosts qt)
  install(RUNTIME_DEPENDENCY_SET ${component} DESTINATION lib COMPONENT ${component}
    # These must be the host's own, to match its system and its driver.
    PRE_EXCLUDE_REGEXES "^ld-linux"
      "^lib(c|m|z|gcc_s|stdc\\+\\+|resolv|GL|GLX|EGL|OpenGL|X11|X11-xcb|Xext|xcb|cuda)\\.so")
endforeach()
