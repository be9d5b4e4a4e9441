// Added in 1.1: formats known at run time, more samplers, parts of buffers, and copies between
// surfaces.

#include <glcu/array_views.hpp>
#include <glcu/glcu.hpp>

#include "gives.hpp"

namespace api {

static_assert(static_cast<int>(glcu::Access::read_only) == 2);
static_assert(numbered_in_order(glcu::Coordinates::normalised, glcu::Coordinates::texels));
static_assert(numbered_in_order(glcu::ChannelType::unorm8, glcu::ChannelType::unorm16,
                                glcu::ChannelType::uint8, glcu::ChannelType::uint16,
                                glcu::ChannelType::uint32, glcu::ChannelType::int8,
                                glcu::ChannelType::int16, glcu::ChannelType::int32,
                                glcu::ChannelType::float16, glcu::ChannelType::float32));
static_assert(static_cast<int>(glcu::Reason::gl_context_lost) ==
              static_cast<int>(glcu::Reason::launch_limit) + 1);
static_assert(static_cast<int>(glcu::Reason::misaligned) ==
              static_cast<int>(glcu::Reason::launch_limit) + 2);
static_assert(static_cast<int>(glcu::Reason::used_after_fork) ==
              static_cast<int>(glcu::Reason::launch_limit) + 3);
static_assert(static_cast<int>(glcu::Reason::kernel_timeout) ==
              static_cast<int>(glcu::Reason::launch_limit) + 4);

static_assert(glcu::is_texel<const float4> && !glcu::is_texel<float3> && !glcu::is_texel<double>);
static_assert(glcu::TexelFormat{.channels = 2, .type = glcu::ChannelType::float16, .srgb = false}
                  .bytes() == 4);
static_assert(glcu::SamplerOptions{}.coordinates == glcu::Coordinates::normalised);
static_assert(glcu::IntegerSamplerOptions{}.wrap == glcu::Wrap::clamp);
static_assert(glcu::MipSamplerOptions{}.mip_filter == glcu::Filter::linear);
static_assert(!glcu::ArrayOptions{}.integers && !glcu::ArrayOptions{}.srgb);

static_assert(move_only<glcu::AnyTexture> && move_only<glcu::AnyRenderbuffer> &&
              move_only<glcu::ArrayViews>);
static_assert(std::derived_from<glcu::Texture3D<float>, glcu::ImageResource>);

void use_untyped_owners(cudaStream_t stream, unsigned name) {
    const glcu::AnyTexture frame{name};
    const glcu::AnyRenderbuffer colour{name, {.access = glcu::Access::read_only}};
    const glcu::ImageResource& image = frame;
    gives<glcu::TexelFormat>(image.format());
    gives<unsigned>(image.gl_target());

    const glcu::ScopedMap mapped{stream, frame, colour};
    gives<cudaArray_t>(mapped.array(frame, {.level = 1}));
    gives<cudaArray_t>(mapped.array(frame, 2));
    gives<glcu::AnySurface>(mapped.layer(image, 1));
    gives<glcu::AnySampler>(mapped.integer_sampler(colour));
    gives<glcu::MipSampler2D<float>>(mapped.mip_sampler<glcu::MipSampler2D<float>>(frame));

    const glcu::AnySurface surface = mapped.surface(frame);
    gives<int3>(surface.extent());
    gives<bool>(surface.empty());
    gives<glcu::TexelFormat>(surface.format());
    gives<cudaSurfaceObject_t>(surface.handle());
    gives<glcu::AnySurface>(glcu::AnySurface{surface.as<glcu::Surface2D<uchar4>>()});
    glcu::copy(stream, mapped.surface(colour), surface);
    glcu::copy(stream, mapped.surface(colour), glcu::Region{}, surface, {1, 2, 0});
    glcu::copy(stream, glcu::Span<const std::byte>{}, surface);
    glcu::copy(stream, surface, glcu::Pitched<uchar4>{});

    const glcu::AnySampler sampler = mapped.sampler(frame);
    gives<int3>(sampler.extent());
    gives<glcu::TexelFormat>(sampler.format());
    gives<cudaTextureObject_t>(sampler.handle());
    gives<glcu::Sampler3D<float>>(sampler.as<glcu::Sampler3D<float>>());
}

void use_array_views(cudaStream_t stream, cudaArray_t array) {
    const glcu::ArrayViews views{stream, array, {.integers = true}};
    glcu::ArrayViews layers{stream, array, {.single_level = true}};
    layers.reset(array);
    gives<cudaArray_t>(views.array());
    gives<glcu::AnySurface>(views.surface());
    gives<glcu::AnySampler>(views.sampler({.filter = glcu::Filter::nearest}));
    gives<glcu::AnySampler>(views.integer_sampler({.coordinates = glcu::Coordinates::texels}));
}

template <class Owner, class IntegerSampler, class MipSampler>
void use_more_samplers(cudaStream_t stream, unsigned name) {
    const Owner image{name};
    const glcu::ScopedMap mapped{stream, image};
    gives<IntegerSampler>(mapped.integer_sampler(image, {.wrap = glcu::Wrap::border, .level = 1}));
    const MipSampler levels =
        mapped.mip_sampler(image, {.filter = glcu::Filter::nearest, .wrap = glcu::Wrap::repeat});
    gives<int>(levels.levels());
    gives<int3>(levels.extent());
    gives<cudaTextureObject_t>(levels.handle());
    glcu::copy(stream, mapped.surface(image), glcu::Surface2D<uchar4>{});
    glcu::copy(stream, mapped.surface(image), {{1, 1, 0}}, glcu::Surface3D<uchar4>{}, {0, 0, 1});
}

void use_parts_and_samplers(cudaStream_t stream, const glcu::Buffer<std::byte>& mesh,
                            unsigned name) {
    const glcu::ScopedMap mapped{stream, mesh};
    gives<glcu::Span<float4>>(mapped.part<float4>(mesh, 16, 3));
    use_more_samplers<glcu::Texture2D<uchar4>, glcu::IntegerSampler2D<uchar4>,
                      glcu::MipSampler2D<uchar4>>(stream, name);
    use_more_samplers<glcu::Texture3D<uchar4>, glcu::IntegerSampler3D<uchar4>,
                      glcu::MipSampler3D<uchar4>>(stream, name);
    use_more_samplers<glcu::Texture2DArray<uchar4>, glcu::IntegerSamplerLayered<uchar4>,
                      glcu::MipSamplerLayered<uchar4>>(stream, name);
    use_more_samplers<glcu::TextureCube<uchar4>, glcu::IntegerSamplerCube<uchar4>,
                      glcu::MipSamplerCube<uchar4>>(stream, name);
}

void use_new_facts(const glcu::Facts& facts, const glcu::GlFacts& gl) {
    gives<std::string>(facts.export_failure);
    gives<std::string>(gl.missing);
}

}  // namespace api
