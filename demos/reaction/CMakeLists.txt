add_executable(glcu-reaction main.cu)
target_link_libraries(glcu-reaction PRIVATE glcu::viewer)
# Without a GPU the simulation runs in this file's host code.
target_compile_options(glcu-reaction PRIVATE $<$<CONFIG:Release>:${full_optimisation}>)
