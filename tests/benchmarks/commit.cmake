# Writes OUTPUT, a source that names the commit of the tree ROOT, if that has changed.
execute_process(COMMAND git -C ${ROOT} describe --always --dirty
  OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT commit)
  set(commit unknown)
endif()
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT
  "namespace bench {\nextern const char* const commit = \"${commit}\";\n}\n")
