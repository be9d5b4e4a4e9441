# Install rules for the programs, included once every target exists.
#
#   component demos    the executables under demos/
#   component bundle   only on request: glcu-gpu-*, glcu-bench, check and the shared libraries
#   target glcu-bundle builds what the two components hold

glcu_list_targets(demos ${PROJECT_SOURCE_DIR}/demos EXECUTABLE)
glcu_list_targets(gpu_programs ${PROJECT_SOURCE_DIR} EXECUTABLE)
list(FILTER gpu_programs INCLUDE REGEX "^glcu-(gpu-.*|bench)$")

# OPTIONAL, since ./run builds only the demo that was asked for.
install(TARGETS ${demos} RUNTIME_DEPENDENCY_SET needed RUNTIME COMPONENT demos OPTIONAL)
install(TARGETS ${gpu_programs} RUNTIME_DEPENDENCY_SET needed
  RUNTIME COMPONENT bundle EXCLUDE_FROM_ALL)
install(PROGRAMS tools/check DESTINATION . COMPONENT bundle EXCLUDE_FROM_ALL)
install(RUNTIME_DEPENDENCY_SET needed DESTINATION lib COMPONENT bundle EXCLUDE_FROM_ALL
  # These must come from the target machine, to match its system, its display and its driver.
  PRE_EXCLUDE_REGEXES
    "^ld-linux" "^lib(c|m|dl|rt|z|pthread|resolv|gcc_s|stdc\\+\\+)\\.so"
    "^lib(GL|EGL|OpenGL|X|xcb|wayland)" "^lib(cuda|nv)")

add_custom_target(glcu-bundle)
foreach(program IN LISTS demos gpu_programs)
  add_dependencies(glcu-bundle ${program})
endforeach()

if(GLCU_SANITIZE AND gpu_programs)
  # A sanitizer build runs only the host tests.
  set_target_properties(${gpu_programs} PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
