# glcu_embed_files(<output> <root> <name>...)
#
# Writes <output>, a fragment of C++ to #include inside an initializer list. It has one entry
# `{"name", "contents"},` for each file <root>/<name>. The contents are a string literal with the
# exact bytes of the file, so a binary file's length must be taken from the size of the literal.
# CMake configures again, and so updates <output>, when one of the files changes.
function(glcu_embed_files output root)
  # MSVC limits each literal to 16 KB before it joins adjacent ones, so write 32 bytes to a line.
  string(REPEAT "...." 32 one_line)
  set(entries "")
  foreach(name IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${root}/${name}")
    file(READ "${root}/${name}" hex HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" escaped "${hex}")
    string(REGEX REPLACE "${one_line}" "\\0\"\n \"" escaped "${escaped}")
    string(APPEND entries "{\"${name}\",\n \"${escaped}\"},\n")
  endforeach()
  # Unlike file(WRITE), this leaves an up-to-date file untouched, which avoids a rebuild.
  file(CONFIGURE OUTPUT "${output}" CONTENT "@entries@" @ONLY)
endfunction()
