# The seeded test. Like the contract tests, it is compiled once and linked against both the real
# CUDA runtime and the fake one.
add_library(glcu_variety OBJECT
  cases/buffer_case.cpp cases/case.cpp cases/extensions.cpp cases/image_case.cpp cases/model.cpp
  gl/buffer_subject.cpp gl/image_subject.cpp gl/image_transfer.cpp gl/shaders.cpp
  report/crash_note.cpp report/groups.cpp report/report.cpp
  frames.cpp owner.cpp variety_test.cpp verdict.cpp)
target_compile_definitions(glcu_variety PRIVATE EGL_NO_X11)
find_package(OpenGL REQUIRED COMPONENTS EGL)
target_link_libraries(glcu_variety PUBLIC glcu_contract_base OpenGL::EGL)

glcu_add_test(glcu-gpu-variety GPU
  SOURCES real_runtime.cpp ../contract/real_runtime.cpp
  LIBRARIES glcu_variety)

glcu_add_test(glcu-variety-test
  SOURCES stand_in_runtime.cpp
  LIBRARIES glcu_variety glcu_contract_stand_in)
set_target_properties(glcu-variety-test PROPERTIES CUDA_RUNTIME_LIBRARY None)
# Mesa then reuses the names of deleted objects, as other drivers do.
set_tests_properties(glcu-variety-test PROPERTIES ENVIRONMENT force_gl_names_reuse=true)
