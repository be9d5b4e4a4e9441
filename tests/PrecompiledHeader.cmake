# GoogleTest, the standard library and glcu take longer to parse than a small test takes to compile,
# so the test programs share one precompiled header. clang-tidy ignores it, so CI still finds a missing
# #include.

file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(glcu_test_precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(glcu_test_precompiled PRIVATE GTest::gtest glcu::glcu)
set(headers gtest/gtest.h algorithm array atomic chrono cmath condition_variable deque filesystem
  fstream functional future map mutex numeric optional random span sstream thread glcu/glcu.hpp)
list(TRANSFORM headers REPLACE ".+" "$<$<COMPILE_LANGUAGE:CXX>:<\\0$<ANGLE-R>>")
target_precompile_headers(glcu_test_precompiled PRIVATE ${headers})

# A target can use the header only if it is compiled with the same options, and with none of
# glcu's macros.
get_target_property(usual_options glcu_test_precompiled COMPILE_OPTIONS)
foreach(folder fake_cuda unit contract gpu endurance variety)
  glcu_list_targets(targets ${CMAKE_CURRENT_SOURCE_DIR}/${folder}
    EXECUTABLE OBJECT_LIBRARY STATIC_LIBRARY)
  foreach(target IN LISTS targets)
    get_target_property(options ${target} COMPILE_OPTIONS)
    get_target_property(definitions ${target} COMPILE_DEFINITIONS)
    get_target_property(shared ${target} POSITION_INDEPENDENT_CODE)
    get_target_property(sources ${target} SOURCES)
    if(options STREQUAL usual_options AND NOT definitions MATCHES "GLCU_(NVTX|CHECKED)"
        AND NOT shared AND NOT sources MATCHES "\\.cu?(;|$)")
      target_precompile_headers(${target} REUSE_FROM glcu_test_precompiled)
    endif()
  endforeach()
endforeach()
