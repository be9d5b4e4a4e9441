# glcu_compile_test(TEST INCLUDE files... COMMAND command... [NEEDS variables...])
#
# Writes a source file that includes the files in order, and adds a test that runs the command with
# that file as its last argument. TEST is disabled unless every variable in NEEDS was found.
function(glcu_compile_test test)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "INCLUDE;COMMAND;NEEDS")
  list(TRANSFORM arg_INCLUDE REPLACE ".+" "#include <\\0>\n")
  string(JOIN "" includes ${arg_INCLUDE})
  file(CONFIGURE OUTPUT ${test}.cpp CONTENT "@includes@" @ONLY)

  add_test(NAME ${test} COMMAND ${arg_COMMAND} ${test}.cpp)
  set_tests_properties(${test} PROPERTIES LABELS compile)
  foreach(need IN LISTS arg_NEEDS)
    if(NOT ${need})
      set_tests_properties(${test} PROPERTIES DISABLED ON)
    endif()
  endforeach()
endfunction()

# The public headers: those for any compiler, and those that need nvcc.
set(library ${PROJECT_SOURCE_DIR}/interop)
file(GLOB host_headers CONFIGURE_DEPENDS RELATIVE ${library}
  ${library}/glcu/*.h ${library}/glcu/*.hpp)
file(GLOB cuda_headers CONFIGURE_DEPENDS RELATIVE ${library} ${library}/glcu/*.cuh)
