# glcu_compile_together(TEST COMMAND compiler flags... [BEFORE headers...] [AFTER headers...]
#                       [USES] [NEEDS variables...])
#
# Compiles all of glcu's host headers as one unit, between others. USES adds the files that use
# every public name, which instantiate the templates. TEST is disabled unless all NEEDS were found.
function(glcu_compile_together test)
  cmake_parse_arguments(PARSE_ARGV 1 arg USES "" "COMMAND;BEFORE;AFTER;NEEDS")
  set(library ${PROJECT_SOURCE_DIR}/interop)
  file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${library} ${library}/glcu/*.h ${library}/glcu/*.hpp)
  set(files ${arg_BEFORE} ${headers} ${arg_AFTER})
  if(arg_USES)
    file(GLOB uses CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/api/*.cpp)
    list(APPEND files ${uses})
  endif()
  list(TRANSFORM files REPLACE ".+" "#include <\\0>\n")
  string(JOIN "" includes ${files})
  file(CONFIGURE OUTPUT ${test}.cpp CONTENT "@includes@" @ONLY)

  add_test(NAME ${test} COMMAND ${arg_COMMAND} ${test}.cpp)
  set_tests_properties(${test} PROPERTIES LABELS compile)
  foreach(need IN LISTS arg_NEEDS)
    if(NOT ${need})
      set_tests_properties(${test} PROPERTIES DISABLED ON)
    endif()
  endforeach()
endfunction()
