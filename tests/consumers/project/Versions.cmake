# find_package accepts the installed GLCU_VERSION only if that version or an older one is requested.

function(expect_found expected)
  set(glcu_DIR "" CACHE PATH "" FORCE)
  find_package(glcu ${ARGN} QUIET PATHS ${CMAKE_PREFIX_PATH} NO_DEFAULT_PATH)
  if(NOT glcu_FOUND EQUAL expected)
    message(FATAL_ERROR "Asking glcu ${GLCU_VERSION} for ${ARGN} gave ${glcu_FOUND}")
  endif()
endfunction()

string(REPLACE . ";" parts ${GLCU_VERSION})
list(POP_FRONT parts major minor patch)
foreach(part major minor patch)
  math(EXPR next_${part} "${${part}} + 1")
endforeach()

expect_found(0 ${next_major})
expect_found(0 ${major}.${next_minor})
expect_found(0 ${major}.${minor}.${next_patch})
expect_found(1 0.1)
expect_found(1 ${GLCU_VERSION} EXACT)
