# Installs the programs in gpu/, for a machine that has NVIDIA's driver, the GL loaders and Xlib.
#
#   component sdl, qt   that program, and the toolkit's libraries
#   component headless  the plug-ins and PyTorch, which need no further library

install(TARGETS glcu-gpu-plugins gpu-converter gpu-inverter gpu-converter-symbolic
  gpu-inverter-symbolic gpu-glcu_torch gpu-headless DESTINATION bin COMPONENT headless)
install(PROGRAMS ${PROJECT_BINARY_DIR}/gpu/glcu-gpu-torch TYPE BIN COMPONENT headless)
install(FILES pytorch/glcu_torch.py TYPE BIN COMPONENT headless)

foreach(file platforms/libqxcb.so xcbglintegrations/libqxcb-glx-integration.so)
  cmake_path(GET file PARENT_PATH kind)
  add_library(${kind} MODULE IMPORTED)
  set_target_properties(${kind} PROPERTIES
    IMPORTED_LOCATION ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS}/${file})
  install(IMPORTED_RUNTIME_ARTIFACTS ${kind}
    RUNTIME_DEPENDENCY_SET qt DESTINATION libexec/${kind} COMPONENT qt)
endforeach()

foreach(name sdl qt)
  install(PROGRAMS launcher TYPE BIN RENAME glcu-gpu-${name} COMPONENT ${name})
  install(TARGETS glcu-gpu-${name} RUNTIME_DEPENDENCY_SET ${name}
    DESTINATION libexec COMPONENT ${name})
  install(RUNTIME_DEPENDENCY_SET ${name} DESTINATION lib COMPONENT ${name}
    # These must come from the target machine, to match its system, its display and its driver.
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|z|pthread|resolv|gcc_s|stdc\\+\\+)\\.so"
      "^lib(GL|GLX|EGL|OpenGL|X11|X11-xcb|Xext|xcb)\\.so")
endforeach()
