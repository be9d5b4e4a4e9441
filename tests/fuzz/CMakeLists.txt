# The scripts here build the fuzzers with clang. These targets give editors and clang-tidy the flags.
add_library(glcu_fuzz_volume_files OBJECT EXCLUDE_FROM_ALL volume_files.cpp)
target_link_libraries(glcu_fuzz_volume_files PRIVATE glcu_test_process glcu_readers)

add_library(glcu_fuzz_manifests OBJECT EXCLUDE_FROM_ALL manifests.cpp)
target_link_libraries(glcu_fuzz_manifests PRIVATE glcu_test_process glcu_cook_manifest)
