find_package(nlohmann_json 3.9 REQUIRED)
find_package(glm REQUIRED)

# Operators compile on machines without glcu's headers, so the program embeds the ones they need.
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
glcu_embed_files(${generated}/operator_headers.inc ${PROJECT_SOURCE_DIR}/interop
  glcu/operator.h glcu/operator_views.hpp)
glcu_embed_files(${generated}/operator_template.inc ${CMAKE_CURRENT_SOURCE_DIR}/code
  template/operator.json.in template/operator.cu.in)

add_library(glcu_cook_manifest STATIC
  messages.cpp mismatch.cpp type.cpp
  code/code.cpp code/embedded.cpp code/header.cpp code/layout.cpp code/template.cpp
  parsing/attribute.cpp parsing/json.cpp parsing/json_parser.cpp parsing/launch.cpp
  parsing/manifest.cpp parsing/member_name.cpp parsing/test.cpp parsing/value.cpp)
target_include_directories(glcu_cook_manifest
  PUBLIC ${PROJECT_SOURCE_DIR}/demos
  PRIVATE ${generated})
target_link_libraries(glcu_cook_manifest
  PUBLIC glcu::glcu
  PRIVATE glcu_text nlohmann_json::nlohmann_json glm::glm)
