# glcu_find_python(VARIABLE MODULE PACKAGE) finds an interpreter that can import MODULE. Debian's
# PACKAGE installs it for /usr/bin/python3, which may not be the first Python on the PATH.

function(glcu_python_imports result candidate)
  execute_process(COMMAND ${candidate} -c "import ${module}"
    RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

function(glcu_find_python variable module package)
  find_program(${variable} NAMES python3 python HINTS /usr/bin VALIDATOR glcu_python_imports
    DOC "A Python interpreter that has ${module}")
  if(NOT ${variable})
    message(FATAL_ERROR "No Python can import ${module}: install ${package}")
  endif()
endfunction()
