// A C++17 program that instantiates the library's templates. It is compiled, by nvcc and as plain
// C++, and never run.

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include <glcu/array_views.hpp>
#include <glcu/glcu.hpp>
#include <glcu/pack.hpp>
#include <glcu/shared_buffer.hpp>
#include <glcu/swap_chain.hpp>
#include <glcu/uploader.hpp>
#if defined(__CUDACC__)
#include <glcu/fill.cuh>
#endif

namespace cxx17 {

// Plain char is unsigned on Arm.
static_assert(std::is_signed_v<glcu::TexelTraits<char>::Channel> == std::is_signed_v<char>);
static_assert(glcu::is_texel<const uchar4> && !glcu::is_texel<float3> &&
              !glcu::is_texel<std::vector<int>>);
static_assert(!std::is_constructible_v<glcu::ScopedMap, cudaStream_t, int>);

#if defined(__CUDACC__)
__global__ void use_views(glcu::Surface2D<uchar4> flat, glcu::SurfaceLayered<float> layers,
                          glcu::SamplerLayered<float> sampler,
                          glcu::IntegerSampler2D<uchar4> integers, glcu::MipSamplerCube<float> sky,
                          glcu::Span<float> span) {
    flat.write(1, 2, integers.sample(1, 2));
    layers.write(int3{1, 2, 3}, sampler.sample(0.5F, 0.5F, 1) + sky.sample(1, 0, 0, 0.5F));
    span[0] = glcu::to_float(flat.read(int2{1, 2})).x;
}

struct Ramp {
    __device__ float operator()(int3 p) const { return static_cast<float>(p.z); }
};
#endif

void use_owners(cudaStream_t stream, unsigned name,
                const std::vector<std::unique_ptr<glcu::Resource>>& others) {
    glcu::Texture2D<uchar4> flat{name, {glcu::Access::write_discard}};
    flat.reallocate([] {});
    const glcu::Texture2DArray<float> layers{name};
    const glcu::TextureCube<float> cube{name};
    const std::optional<glcu::AnyTexture> any{std::in_place, name};
    const glcu::SharedBuffer<float> shared{16};
    glcu::pack(name, shared);
    glcu::pack(name, glcu::Buffer<float3>{name});

    const glcu::ScopedMap mapped{stream, flat, &layers, cube, any, shared, others};
    glcu::copy(stream, mapped.span(shared), mapped.layer(layers, 1));
    glcu::copy(stream, mapped.surface(cube), mapped.part<float>(shared, 4, 2));
    glcu::copy(stream, mapped.surface(*any).as<glcu::Surface2D<const uchar4>>(),
               mapped.surface(flat));
    const glcu::ArrayViews views{stream, mapped.array(flat)};
    static_cast<void>(views.sampler().as<glcu::Sampler2D<uchar4>>());
#if defined(__CUDACC__)
    glcu::fill(stream, mapped.surface(layers), Ramp{});
    use_views<<<1, 1, 0, stream>>>(mapped.surface(flat), mapped.surface(layers),
                                   mapped.sampler(layers), mapped.integer_sampler(flat),
                                   mapped.mip_sampler(cube), mapped.span(shared));
#endif
}

void use_threads(cudaStream_t stream) {
    glcu::set_message_handler([](std::string_view) {});
    glcu::set_gl_loader([](const char*) -> void* { return nullptr; });
    glcu::SwapChain<float4, int> chain{16};
    if (auto frame = chain.try_acquire(stream)) frame->publish(frame->span<1>().size());
    glcu::Uploader<int> uploader{4};
    uploader.append(std::vector<int>{1, 2});
    uploader.append(std::array<int, 2>{3, 4});
    static_cast<void>(uploader.flush(stream));
}

}  // namespace cxx17
