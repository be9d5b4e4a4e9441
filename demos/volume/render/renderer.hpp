#pragma once

#include "common/display/canvas.hpp"
#include "volume/render/ray_marcher.hpp"

#include <glcu/options.hpp>

#include <cuda_runtime_api.h>

#include <memory>

namespace demo::volume {

/// The GL textures that rays sample.
struct VolumeTextures {
    GLuint volume = 0;     ///< R8, R16 or R32F; RGBA8 for the nebula.
    GLuint table = 0;      ///< The transfer function. The nebula has none.
    GLuint clearance = 0;  ///< The grid of `EmptySpace`. The nebula has none.

    bool operator==(const VolumeTextures&) const = default;
};

/// Marches a ray for each pixel. Every implementation runs shaders/volume_march.glsl. The textures
/// and the canvas must outlive the renderer.
class Renderer {
public:
    Renderer() = default;
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    virtual ~Renderer() = default;

    virtual void draw(const Scene& scene) = 0;
};

std::unique_ptr<Renderer> make_fragment_renderer(const VolumeTextures& textures,
                                                 const Canvas& canvas);
std::unique_ptr<Renderer> make_compute_renderer(const VolumeTextures& textures,
                                                const Canvas& canvas);

/// Creates a renderer whose kernel, on `stream`, samples the GL textures and writes another one,
/// which is copied to the canvas.
std::unique_ptr<Renderer> make_cuda_renderer(const VolumeTextures& textures, const Canvas& canvas,
                                             cudaStream_t stream, glcu::Route route);

/// Creates that kernel's host reference, which loops over downloaded copies of the textures.
std::unique_ptr<Renderer> make_host_renderer(const VolumeTextures& textures, const Canvas& canvas);

}  // namespace demo::volume
