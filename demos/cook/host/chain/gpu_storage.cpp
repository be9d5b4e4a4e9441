// The host owns the GL objects. This file registers them with glcu and makes the views that
// operators receive. Chain::finish_planned() maps them all with a single ScopedMap.

#include "cook/host/chain/gpu_storage.hpp"

#include "common/cuda.hpp"
#include "common/gl.hpp"
#include "cook/host/chain/gl_objects.hpp"

#include <glcu/any_texture.hpp>
#include <glcu/copy.hpp>

#include <utility>

namespace demo::cook {
namespace {

class LinearStorage : public GpuStorage {
public:
    explicit LinearStorage(cudaStream_t stream) : stream_{stream} {}

    void upload(const glcu::ScopedMap& mapped, std::span<const std::byte> from) final {
        check(cudaMemcpyAsync(view(mapped, nullptr).data, from.data(), from.size(),
                              cudaMemcpyHostToDevice, stream_),
              "copy to the GPU");
    }

    void download(const glcu::ScopedMap& mapped, std::span<std::byte> to) const final {
        check(cudaMemcpyAsync(to.data(), view(mapped, nullptr).data, to.size(),
                              cudaMemcpyDeviceToHost, stream_),
              "copy from the GPU");
    }

private:
    cudaStream_t stream_;
};

class MemoryStorage final : public LinearStorage {
public:
    MemoryStorage(const Gpu& gpu, std::size_t bytes) : LinearStorage{gpu.stream}, memory_{bytes} {
        check(cudaMemsetAsync(memory_.data(), 0, bytes, gpu.stream), "clear memory on the GPU");
    }

    const glcu::Resource* resource() const override { return nullptr; }

    GlcuImage view(const glcu::ScopedMap& /*mapped*/, const Attribute* /*reader*/) const override {
        return {.data = memory_.data()};
    }

private:
    DeviceArray<std::byte> memory_;
};

class BufferStorage final : public LinearStorage {
public:
    BufferStorage(const Gpu& gpu, std::size_t bytes)
        : LinearStorage{gpu.stream},
          buffer_{make_zeroed_buffer(bytes)},
          owner_{buffer_.name(), {.route = gpu.route}} {}

    const glcu::Resource* resource() const override { return &owner_; }

    GlcuImage view(const glcu::ScopedMap& mapped, const Attribute* /*reader*/) const override {
        return {.data = mapped.span(owner_).data()};
    }

private:
    gl::Buffer buffer_;
    glcu::Buffer<std::byte> owner_;
};

glcu::SamplerOptions sampling_of(const Attribute& reader) {
    constexpr std::array wraps{glcu::Wrap::clamp, glcu::Wrap::repeat, glcu::Wrap::mirror,
                               glcu::Wrap::border};
    return {reader.filter == Filter::linear ? glcu::Filter::linear : glcu::Filter::nearest,
            wraps.at(static_cast<std::size_t>(reader.wrap))};
}

/// A manifest chooses the target and the texel format, so they are known only at run time.
class TextureStorage final : public GpuStorage {
public:
    TextureStorage(const Gpu& gpu, gl::Texture texture)
        : stream_{gpu.stream},
          texture_{std::move(texture)},
          owner_{texture_.name(), {.route = gpu.route}} {}

    const glcu::Resource* resource() const override { return &owner_; }

    GlcuImage view(const glcu::ScopedMap& mapped, const Attribute* reader) const override {
        if (reader != nullptr && reader->access == ImageAccess::sampler) {
            return {.handle = mapped.sampler(owner_, sampling_of(*reader)).handle()};
        }
        return {.handle = mapped.surface(owner_).handle()};
    }

    glcu::AnySurface surface(const glcu::ScopedMap& mapped) const override {
        return mapped.surface(owner_);
    }

    void upload(const glcu::ScopedMap& mapped, std::span<const std::byte> from) override {
        glcu::copy(stream_, glcu::Span{from.data(), from.size()}, mapped.surface(owner_));
    }

    void download(const glcu::ScopedMap& mapped, std::span<std::byte> to) const override {
        glcu::copy(stream_, mapped.surface(owner_), glcu::Span{to.data(), to.size()});
    }

private:
    cudaStream_t stream_;
    gl::Texture texture_;
    glcu::AnyTexture owner_;
};

}  // namespace

std::unique_ptr<GpuStorage> make_memory_storage(const Gpu& gpu, std::size_t bytes) {
    return std::make_unique<MemoryStorage>(gpu, bytes);
}

std::unique_ptr<GpuStorage> make_buffer_storage(const Gpu& gpu, std::size_t bytes) {
    return std::make_unique<BufferStorage>(gpu, bytes);
}

std::unique_ptr<GpuStorage> make_texture_storage(const Gpu& gpu, const Type& type, int3 extent) {
    return std::make_unique<TextureStorage>(gpu, make_zeroed_texture(type, extent));
}

}  // namespace demo::cook
