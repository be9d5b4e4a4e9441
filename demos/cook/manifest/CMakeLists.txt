find_package(nlohmann_json 3.9 REQUIRED)
find_package(glm REQUIRED)

# Operators compile on machines without glcu's headers, so the program carries those they need.
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
glcu_embed_files(${generated}/operator_headers.inc ${PROJECT_SOURCE_DIR}/interop
  glcu/operator.h glcu/operator_views.hpp)
glcu_embed_files(${generated}/operator_template.inc ${CMAKE_CURRENT_SOURCE_DIR}
  template/operator.json.in template/operator.cu.in)

add_library(glcu_cook_manifest STATIC
  attribute.cpp code.cpp header.cpp json.cpp json_parser.cpp launch.cpp layout.cpp manifest.cpp
  member.cpp mismatch.cpp template.cpp test.cpp type.cpp value.cpp words.cpp
  embedded.cpp)
target_include_directories(glcu_cook_manifest PUBLIC ${PROJECT_SOURCE_DIR}/demos PRIVATE ${generated})
target_link_libraries(glcu_cook_manifest
  PUBLIC glcu::glcu
  PRIVATE nlohmann_json::nlohmann_json glm::glm)
