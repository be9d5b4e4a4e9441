# The script `run` builds the fuzzer with clang. This target gives editors and clang-tidy its flags.
add_library(glcu_fuzz_volume_files OBJECT EXCLUDE_FROM_ALL volume_files.cpp)
target_link_libraries(glcu_fuzz_volume_files PRIVATE glcu_test_process glcu_readers)
