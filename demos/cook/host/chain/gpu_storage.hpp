#pragma once

#include "cook/manifest/manifest.hpp"

#include <glcu/scoped_map.hpp>

#include <memory>
#include <span>

namespace demo::cook {

/// The current CUDA device, with the stream and the interop route that the host uses.
struct Gpu {
    int device = 0;
    cudaStream_t stream = nullptr;
    glcu::Route route = glcu::Route::automatic;
};

/// A single-value, zero-initialised allocation on the GPU: CUDA memory, a GL buffer or a GL
/// texture. If it has a resource(), that must be part of every `mapped` that is passed in.
class GpuStorage {
public:
    GpuStorage() = default;
    GpuStorage(const GpuStorage&) = delete;
    GpuStorage& operator=(const GpuStorage&) = delete;
    virtual ~GpuStorage() = default;

    /// The GL object to map, or null for plain CUDA memory.
    [[nodiscard]] virtual const glcu::Resource* resource() const = 0;

    /// Sets `data` for linear memory, or `handle` for a texture. The handle is a texture object if
    /// `reader` asks for a sampler, and a surface object otherwise.
    [[nodiscard]] virtual GlcuImage view(const glcu::ScopedMap& mapped,
                                         const Attribute* reader) const = 0;

    /// The surface of a texture, or an empty surface for linear memory.
    [[nodiscard]] virtual glcu::AnySurface surface(const glcu::ScopedMap& /*mapped*/) const {
        return {};
    }

    // Both functions queue an asynchronous copy of all the data.
    virtual void upload(const glcu::ScopedMap& mapped, std::span<const std::byte> from) = 0;
    virtual void download(const glcu::ScopedMap& mapped, std::span<std::byte> to) const = 0;
};

std::unique_ptr<GpuStorage> make_memory_storage(const Gpu& gpu, std::size_t bytes);
std::unique_ptr<GpuStorage> make_buffer_storage(const Gpu& gpu, std::size_t bytes);

/// Creates storage for an image or a volume. Throws `BadInput` if it is too large for OpenGL.
std::unique_ptr<GpuStorage> make_texture_storage(const Gpu& gpu, const Type& type, int3 extent);

}  // namespace demo::cook
