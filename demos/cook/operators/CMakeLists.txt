# Builds the example operators into share/glcu/operators, beside bin/. They are installed there too.

set(folder ${PROJECT_BINARY_DIR}/share/glcu/operators)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
file(MAKE_DIRECTORY ${folder})

# Sets `header` to the generated attributes.h of the operator NAME, and `includes` to its folder.
function(glcu_operator_header name)
  set(includes ${CMAKE_CURRENT_BINARY_DIR}/${name})
  set(header ${includes}/attributes.h)
  file(MAKE_DIRECTORY ${includes})
  add_custom_command(OUTPUT ${header}
    COMMAND glcu-cook-header ${here}/${name}.json ${header}
    DEPENDS glcu-cook-header ${name}.json VERBATIM)
  return(PROPAGATE header includes)
endfunction()

# Adds a target that is never built, so that editors and clang-tidy know the flags of NAME.cu.
function(glcu_operator_flags name)
  add_library(glcu_operator_${name} OBJECT EXCLUDE_FROM_ALL ${name}.cu)
  target_include_directories(glcu_operator_${name} PRIVATE ${includes} ${PROJECT_SOURCE_DIR}/interop)
  target_sources(glcu-operators PRIVATE ${header})
endfunction()

# Ships NAME.cu as source, which the host compiles at run time.
function(glcu_operator_source name)
  glcu_operator_header(${name})
  glcu_operator_flags(${name})
  configure_file(${name}.cu ${folder}/${name}.cu COPYONLY)
endfunction()

# Compiles NAME.cu to NAME.KIND, where KIND is ptx, cubin or fatbin. Other arguments go to nvcc.
function(glcu_operator_module name kind)
  glcu_operator_header(${name})
  glcu_operator_flags(${name})
  set(module ${folder}/${name}.${kind})
  add_custom_command(OUTPUT ${module}
    COMMAND ${CMAKE_CUDA_COMPILER} -std=c++20 --${kind} ${ARGN} -I${includes}
      "$<$<BOOL:${CMAKE_CUDA_HOST_COMPILER}>:-ccbin=${CMAKE_CUDA_HOST_COMPILER}>"
      -I${PROJECT_SOURCE_DIR}/interop -MD -MF ${includes}/module.d ${here}/${name}.cu -o ${module}
    DEPENDS ${name}.cu ${header} DEPFILE ${includes}/module.d COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(glcu-operators PRIVATE ${module})
endfunction()

function(glcu_operator_library name source)
  glcu_operator_header(${name})
  add_library(glcu_operator_${name} MODULE ${source} ${header})
  target_include_directories(glcu_operator_${name} PRIVATE ${includes} ${PROJECT_SOURCE_DIR}/interop)
  set_target_properties(glcu_operator_${name} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${folder}
    C_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden)
  add_dependencies(glcu-operators glcu_operator_${name})
endfunction()

add_custom_command(OUTPUT ${folder}/chord.wav
  COMMAND ${GLCU_GLAD_PYTHON} ${here}/chord.py ${folder}/chord.wav DEPENDS chord.py VERBATIM)
add_custom_target(glcu-operators SOURCES ${folder}/chord.wav)

file(GLOB manifests CONFIGURE_DEPENDS RELATIVE ${here} *.json)
foreach(file IN LISTS manifests)
  configure_file(${file} ${folder}/${file} COPYONLY)
endforeach()

glcu_operator_source(arithmetic)
glcu_operator_source(duotone)
glcu_operator_source(gyroid)
glcu_operator_source(monochrome)
glcu_operator_module(waveform ptx -arch=compute_75)
glcu_operator_module(xray fatbin
  -gencode=arch=compute_90,code=sm_90 -gencode=arch=compute_75,code=compute_75)
glcu_operator_library(feedback feedback.cu)
glcu_operator_library(thin thin.c)

if(GLCU_INSTALL)
  install(DIRECTORY ${folder} DESTINATION share/glcu COMPONENT demos)
  install(DIRECTORY ${folder} DESTINATION share/glcu COMPONENT bundle EXCLUDE_FROM_ALL)
endif()
