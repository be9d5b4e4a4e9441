// Owners, the guard, the views and copies.

#include <glcu/glcu.hpp>

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "gives.hpp"

namespace api {

static_assert(GLCU_VERSION >= 10000 && GLCU_VERSION / 10000 == GLCU_VERSION_MAJOR &&
              GLCU_VERSION / 100 % 100 == GLCU_VERSION_MINOR &&
              GLCU_VERSION % 100 == GLCU_VERSION_PATCH);

static_assert(numbered_in_order(glcu::Access::read_write, glcu::Access::write_discard));
static_assert(numbered_in_order(glcu::Route::automatic, glcu::Route::direct, glcu::Route::copy));
static_assert(numbered_in_order(glcu::Filter::linear, glcu::Filter::nearest));
static_assert(numbered_in_order(glcu::Wrap::clamp, glcu::Wrap::repeat, glcu::Wrap::mirror,
                                glcu::Wrap::border));

static_assert(glcu::Options{}.access == glcu::Access::read_write);
static_assert(glcu::Options{}.route == glcu::Route::automatic);
static_assert(glcu::LevelOptions{}.level == 0);
static_assert(glcu::SamplerOptions{}.filter == glcu::Filter::linear);
static_assert(glcu::SamplerOptions{}.wrap == glcu::Wrap::clamp);
static_assert(glcu::SamplerOptions{}.level == 0);
static_assert(glcu::Region{}.offset.x == 0 && glcu::Region{}.extent.z == glcu::Region::rest);

template <class Owner>
Owner use_owner(unsigned name) {
    static_assert(move_only<Owner> && std::derived_from<Owner, glcu::Resource>);
    Owner owner{name};
    owner = Owner{name, {.access = glcu::Access::read_write, .route = glcu::Route::copy}};
    owner = Owner{name, {}, glcu::SourceLocation::current()};
    glcu::Resource& resource = owner;
    gives<unsigned>(std::as_const(resource).gl_name());
    gives<glcu::Route>(std::as_const(resource).route());
    gives<int>(std::as_const(resource).device());
    resource.refresh();
    resource.reallocate([] {});
    return owner;
}

template <class Surface>
void use_surface(cudaStream_t stream, const Surface& surface) {
    static_assert(std::is_trivially_copyable_v<Surface>);
    static_assert(std::same_as<typename Surface::Value, float>);
    gives<int3>(Surface{}.extent());
    gives<cudaSurfaceObject_t>(surface.handle());
    glcu::copy(stream, glcu::Span<const float>{}, surface);
    glcu::copy(stream, surface, glcu::Span<float>{}, {.offset = {1, 2, 0}, .extent = {3, 4, 1}});
    const glcu::Pitched<float> rows{.data = nullptr, .pitch_bytes = 64, .extent = {3, 4, 1}};
    glcu::copy(stream, rows, surface, glcu::Region{});
    glcu::copy(stream, surface, rows);
}

template <class Sampler>
void use_sampler(const Sampler& sampler) {
    static_assert(std::is_trivially_copyable_v<Sampler>);
    gives<int3>(Sampler{}.extent());
    gives<cudaTextureObject_t>(sampler.handle());
}

template <class Owner, class Surface, class Sampler>
void use_image(cudaStream_t stream, unsigned name) {
    const auto image = use_owner<Owner>(name);
    gives<int3>(image.extent());
    gives<int>(image.levels());
    const glcu::ScopedMap mapped{stream, image};
    use_surface<Surface>(stream, mapped.surface(image));
    gives<Surface>(mapped.surface(image, {.level = 1}));
    use_sampler<Sampler>(mapped.sampler(image));
    gives<Sampler>(mapped.sampler(
        image, {.filter = glcu::Filter::nearest, .wrap = glcu::Wrap::repeat, .level = 1}));
}

void use_images(cudaStream_t stream, unsigned name) {
    use_image<glcu::Texture2D<float>, glcu::Surface2D<float>, glcu::Sampler2D<float>>(stream, name);
    use_image<glcu::Texture3D<float>, glcu::Surface3D<float>, glcu::Sampler3D<float>>(stream, name);
    use_image<glcu::Renderbuffer<float>, glcu::Surface2D<float>, glcu::Sampler2D<float>>(stream,
                                                                                         name);
    use_image<glcu::Texture2DArray<float>, glcu::SurfaceLayered<float>,
              glcu::SamplerLayered<float>>(stream, name);
    use_image<glcu::TextureCube<float>, glcu::SurfaceLayered<float>, glcu::SamplerCube<float>>(
        stream, name);

    const glcu::Texture2DArray<float> layers{name};
    const glcu::TextureCube<const float> cube{name};
    const glcu::ScopedMap mapped{stream, layers, cube};
    gives<glcu::Surface2D<float>>(mapped.layer(layers, 1));
    gives<glcu::Surface2D<const float>>(mapped.layer(cube, 1, {.level = 1}));
    gives<cudaArray_t>(mapped.array(layers));
    gives<cudaArray_t>(mapped.array(layers, {.level = 1}));
    gives<cudaArray_t>(mapped.array(cube, 1));
    gives<cudaArray_t>(mapped.array(cube, 1, {.level = 1}));
    gives<bool>(mapped.layer(layers, 1).contains(1, 2));
    gives<bool>(mapped.layer(layers, 1).contains(int2{1, 2}));
    gives<bool>(mapped.surface(layers).contains(1, 2, 3));
    gives<bool>(mapped.surface(layers).contains(int3{1, 2, 3}));
}

static_assert(std::convertible_to<glcu::Span<int>, glcu::Span<const int>>);
static_assert(std::convertible_to<glcu::Surface3D<int>, glcu::Surface3D<const int>>);
static_assert(std::convertible_to<glcu::Sampler2D<float>, glcu::Sampler2D<const float>>);
static_assert(std::convertible_to<glcu::Sampler2D<const float>, glcu::Sampler2D<float>>);

/// A function of the user's own, named like one of the library's internals.
template <class Anything>
void check(const Anything& /*value*/, const char* /*words*/) {}

void use_own_function(const glcu::Texture2D<float>& image) {
    check(image, "");
    check(glcu::Surface2D<float>{}, "");
    check(glcu::Sampler2D<float>{}, "");
}

void use_span(glcu::Span<int> span) {
    static_assert(std::is_trivially_copyable_v<glcu::Span<int>>);
    gives<glcu::Span<int>>(glcu::Span{span.data(), span.size()});
    gives<size_t>(span.size_bytes());
    gives<bool>(span.empty());
    gives<int*>(span.begin());
    gives<int*>(span.end());
    span[0] = 1;
    gives<glcu::Span<int>>(span.subspan(1).subspan(1, 2));
}

void use_guard(cudaStream_t stream, unsigned name,
               const std::vector<std::unique_ptr<glcu::Resource>>& pointers,
               const std::vector<glcu::Texture2D<uchar4>>& range,
               const std::optional<glcu::Buffer<const char>>& maybe) {
    static_assert(move_only<glcu::ScopedMap>);
    const auto buffer = use_owner<glcu::Buffer<int>>(name);
    gives<size_t>(buffer.size());
    glcu::ScopedMap mapped{stream, buffer, pointers, range, maybe};
    use_span(mapped.span(buffer));
    gives<std::uint64_t>(std::as_const(mapped).generation());
    mapped.unmap();
    mapped = glcu::ScopedMap{stream, &buffer};
}

}  // namespace api
