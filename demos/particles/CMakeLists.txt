add_subdirectory(simulation)

add_library(glcu_particles STATIC
  render/scene_renderer.cpp render/splat_writer.cpp
  scene/emitter.cpp scene/scene_driver.cpp)
target_link_libraries(glcu_particles PUBLIC glcu_demo_common glcu_viewer_kernels)

add_library(glcu_particle_engines STATIC
  engines/host_engine.cpp engines/inline_engine.cpp engines/stepper.cpp
  engines/threaded_engine.cpp)
target_link_libraries(glcu_particle_engines
  PUBLIC glcu_particles glcu_particle_simulation Threads::Threads)

add_executable(glcu-particles main.cpp viewer/controls.cpp viewer/frame_loop.cpp)
target_link_libraries(glcu-particles PRIVATE glcu_particle_engines glcu_demo_panel)
