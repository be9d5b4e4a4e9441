find_package(nlohmann_json 3 REQUIRED)

add_executable(glcu-doctor json_report.cpp main.cpp text_report.cpp)
target_link_libraries(glcu-doctor PRIVATE glcu_demo_common nlohmann_json::nlohmann_json)
