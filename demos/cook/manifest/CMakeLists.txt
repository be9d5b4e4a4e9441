find_package(nlohmann_json 3.9 REQUIRED)
find_package(glm REQUIRED)

# Operators compile on machines without glcu's headers, so the program carries those they need.
set(entries "")
foreach(name IN ITEMS
    glcu/operator.h glcu/operator_views.hpp template/operator.json.in template/operator.cu.in)
  set(path ${CMAKE_CURRENT_SOURCE_DIR}/${name})
  if(name MATCHES "^glcu/")
    set(path ${PROJECT_SOURCE_DIR}/interop/${name})
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
configure_file(embedded.cpp.in embedded.cpp @ONLY)

add_library(glcu_cook_manifest STATIC
  attribute.cpp code.cpp header.cpp json.cpp json_parser.cpp launch.cpp layout.cpp manifest.cpp
  member.cpp mismatch.cpp template.cpp test.cpp type.cpp value.cpp words.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
target_include_directories(glcu_cook_manifest PUBLIC ${PROJECT_SOURCE_DIR}/demos)
target_link_libraries(glcu_cook_manifest
  PUBLIC glcu::glcu
  PRIVATE nlohmann_json::nlohmann_json glm::glm)
