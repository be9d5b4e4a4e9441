# The manual's code is compiled straight from the Markdown, and its links are followed.

glcu_find_python(GLCU_MARKDOWN_PYTHON markdown_it "python3-markdown-it, or markdown-it-py with pip")

set(python ${GLCU_MARKDOWN_PYTHON} -B)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(blocks ${CMAKE_CURRENT_BINARY_DIR}/blocks)

add_test(NAME manual.links COMMAND ${python} ${here}/links.py ${PROJECT_SOURCE_DIR})

add_test(NAME manual.extract COMMAND ${python} ${here}/extract.py ${PROJECT_SOURCE_DIR} ${blocks})
set_tests_properties(manual.extract PROPERTIES FIXTURES_SETUP manual_blocks)

# The kernel of operators.md needs the header of the manifest above it.
add_test(NAME manual.attributes COMMAND glcu-cook-header
  ${blocks}/operators/writing-operators.1.json ${blocks}/operators/attributes.h)
set_tests_properties(manual.attributes PROPERTIES
  FIXTURES_REQUIRED manual_blocks FIXTURES_SETUP manual_attributes)

# Neither compiler generates host code. nvcc's device pass checks the host code too.
set(flags -std=c++20 -I${PROJECT_SOURCE_DIR}/interop -I${PROJECT_SOURCE_DIR}/viewer
  -I${PROJECT_SOURCE_DIR}/demos)
set(host ${CMAKE_CXX_COMPILER} ${flags} ${cuda_includes} -Wall -Wextra -Werror -fsyntax-only)
set(nvcc ${CMAKE_CUDA_COMPILER} ${flags} --extended-lambda -arch=compute_75 -Werror=all-warnings
  --ptx)
add_test(NAME manual.compile COMMAND ${python} ${here}/compile.py ${PROJECT_SOURCE_DIR} ${blocks}
  "--host=${host}" "--nvcc=${nvcc}" --elsewhere getting-started/main.cu)
set_tests_properties(manual.compile PROPERTIES FIXTURES_REQUIRED "manual_blocks;manual_attributes")

# The project of getting-started.md, built with the page's own CMakeLists.txt.
set(first ${CMAKE_CURRENT_BINARY_DIR}/first)
add_test(NAME manual.first.build
  COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${blocks}/getting-started ${first}
    --build-generator ${CMAKE_GENERATOR}
    --build-options -DGLCU_SOURCE=${PROJECT_SOURCE_DIR} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
      -DCMAKE_CUDA_COMPILER=${CMAKE_CUDA_COMPILER} -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
      -DCMAKE_CUDA_FLAGS=-Xcompiler=-Wall,-Wextra)
set_tests_properties(manual.first.build PROPERTIES
  FIXTURES_REQUIRED manual_blocks FIXTURES_SETUP manual_first)

foreach(machine gpu no-gpu)
  add_test(NAME manual.first.${machine}
    COMMAND ${here}/run-first ${machine} ${first}/first ${blocks}/getting-started)
  set_tests_properties(manual.first.${machine} PROPERTIES
    FIXTURES_REQUIRED manual_first SKIP_RETURN_CODE 77)
endforeach()

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES LABELS manual TIMEOUT 300)
set_property(TEST manual.first.gpu APPEND PROPERTY LABELS gpu)
