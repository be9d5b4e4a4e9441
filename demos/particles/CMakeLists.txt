add_subdirectory(simulation)

add_library(glcu_particles STATIC
  emitter.cpp painter.cpp script.cpp splat.cu splat_writer.cpp view.cpp)
target_link_libraries(glcu_particles PUBLIC glcu_demo_common)

add_library(glcu_particle_engines STATIC
  host_engine.cpp inline_engine.cpp stepper.cpp threaded_engine.cpp)
target_link_libraries(glcu_particle_engines
  PUBLIC glcu_particles glcu_particle_simulation Threads::Threads)

add_executable(glcu-particles controls.cpp main.cpp show.cpp)
target_link_libraries(glcu-particles PRIVATE glcu_particle_engines glcu_demo_panel)
