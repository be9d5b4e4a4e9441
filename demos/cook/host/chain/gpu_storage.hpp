#pragma once

#include "cook/manifest/manifest.hpp"

#include <glcu/scoped_map.hpp>

#include <memory>
#include <span>

namespace demo::cook {

/// The current CUDA device, and how the host uses it.
struct Gpu {
    int device = 0;
    cudaStream_t stream = nullptr;
    glcu::Route route = glcu::Route::automatic;
};

/// Room on the GPU for data of one size: plain CUDA memory, a GL buffer or a GL texture. It starts
/// as zeros. Each `mapped` holds its resource(), if it has one.
class GpuStorage {
public:
    GpuStorage() = default;
    GpuStorage(const GpuStorage&) = delete;
    GpuStorage& operator=(const GpuStorage&) = delete;
    virtual ~GpuStorage() = default;

    /// Null for plain CUDA memory.
    [[nodiscard]] virtual const glcu::Resource* resource() const = 0;

    /// The `data` of linear memory, or the `handle` of a texture: a sampler's if `reader` asks for
    /// one, and else a surface's.
    [[nodiscard]] virtual GlcuImage view(const glcu::ScopedMap& mapped,
                                         const Attribute* reader) const = 0;

    // These queue a copy of all the data.
    virtual void upload(const glcu::ScopedMap& mapped, std::span<const std::byte> from) = 0;
    virtual void download(const glcu::ScopedMap& mapped, std::span<std::byte> to) const = 0;
};

std::unique_ptr<GpuStorage> make_memory_storage(const Gpu& gpu, std::size_t bytes);
std::unique_ptr<GpuStorage> make_buffer_storage(const Gpu& gpu, std::size_t bytes);

/// For an image or a volume. Throws `BadInput` if the size is beyond OpenGL's limits.
std::unique_ptr<GpuStorage> make_texture_storage(const Gpu& gpu, const Type& type, int3 extent);

}  // namespace demo::cook
