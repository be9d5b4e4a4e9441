add_library(glcu_volume_filters STATIC filters.cu reference.cpp settings.cpp)
target_link_libraries(glcu_volume_filters PUBLIC glcu_demo_common)
