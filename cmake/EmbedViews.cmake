# Writes the headers that kernels include as a list of C++ strings, which <glcu/jit.hpp> hands to
# NVRTC. A program that compiles kernels then needs no file of glcu where it runs.
function(glcu_embed_views library output)
  set(entries "")
  foreach(name detail/base/config convert sampler span surface texel)
    set(header ${library}/glcu/${name}.hpp)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(READ ${header} text)
    string(APPEND entries "{\"glcu/${name}.hpp\", R\"glcu(${text})glcu\"},\n")
  endforeach()
  # This leaves a file that would not change untouched.
  file(CONFIGURE OUTPUT ${output} CONTENT "@entries@" @ONLY)
endfunction()
