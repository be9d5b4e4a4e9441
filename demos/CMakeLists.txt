# Most of the demos' host code parses options, draws panels or launches kernels. It gains nothing from
# -O3 and compiles much faster at -O1. This does not affect kernels, which nvcc always optimises.
string(REGEX MATCH -O3 full_optimisation "${CMAKE_CXX_FLAGS_RELEASE}")
foreach(language CXX CUDA)
  string(REPLACE -O3 -O1 CMAKE_${language}_FLAGS_RELEASE "${CMAKE_${language}_FLAGS_RELEASE}")
endforeach()

add_subdirectory(common)
add_subdirectory(readers)
add_subdirectory(minimal)
add_subdirectory(volume)
add_subdirectory(doctor)
add_subdirectory(particles)
add_subdirectory(cook)
add_subdirectory(reaction)

# These loop over voxels, pixels or particles on the CPU.
foreach(target glcu_readers glcu_volume glcu_volume_filters glcu_particles glcu_particle_simulation)
  target_compile_options(${target} PRIVATE
    $<$<AND:$<CONFIG:Release>,$<COMPILE_LANGUAGE:CXX>>:${full_optimisation}>)
endforeach()
