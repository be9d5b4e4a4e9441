# Unity builds: the files of a target include the same headers, so they compile several times faster
# as one translation unit. Their private names must therefore differ, even in unnamed namespaces.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Joins TARGET's .cu files in the same way. CMake itself does so only from version 3.31.
function(glcu_join_cuda target)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cu$")
  set_source_files_properties(${sources} PROPERTIES HEADER_FILE_ONLY ON)
  list(TRANSFORM sources REPLACE ".+" "#include \"${CMAKE_CURRENT_SOURCE_DIR}/\\0\"\n")
  string(JOIN "" includes ${sources})
  set(joined ${CMAKE_CURRENT_BINARY_DIR}/unity_${target}.cu)
  file(CONFIGURE OUTPUT ${joined} CONTENT "@includes@" @ONLY)
  target_sources(${target} PRIVATE ${joined})
endfunction()
