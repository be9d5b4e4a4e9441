add_subdirectory(manifest)

add_executable(glcu-cook-header write_header.cpp)
target_link_libraries(glcu-cook-header PRIVATE glcu_cook_manifest)
add_subdirectory(operators)

add_library(glcu_cook_check STATIC check.cpp)
target_link_libraries(glcu_cook_check PUBLIC glcu_cook_manifest PRIVATE glcu::jit)

add_subdirectory(host)

find_package(CLI11 REQUIRED)
add_executable(glcu-cook main.cpp)
target_link_libraries(glcu-cook PRIVATE glcu_cook_check glcu_cook_host glcu_demo_common CLI11::CLI11)
add_dependencies(glcu-cook glcu-operators)
