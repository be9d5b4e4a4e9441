// Owners and views whose format is known only at run time.

#include <tuple>

#include <glcu/array_views.hpp>

#include "contract/contract_test.hpp"
#include "support/gl_formats.hpp"

namespace glcu::test {
namespace {

using AnyFormat = RouteTest;
INSTANTIATE_TEST_SUITE_P(On, AnyFormat, both_routes(), route_name);

ChannelType channel_type_of(const GlFormat& format) {
    switch (format.type) {
        case GL_UNSIGNED_BYTE:
            return format.is_integer() ? ChannelType::uint8 : ChannelType::unorm8;
        case GL_UNSIGNED_SHORT:
            return format.is_integer() ? ChannelType::uint16 : ChannelType::unorm16;
        case GL_UNSIGNED_INT: return ChannelType::uint32;
        case GL_BYTE: return ChannelType::int8;
        case GL_SHORT: return ChannelType::int16;
        case GL_INT: return ChannelType::int32;
        default: return format.type == GL_FLOAT ? ChannelType::float32 : ChannelType::float16;
    }
}

template <class Owner>
void expect_untyped_round_trip(cudaStream_t stream, const GlTexture& object, const Owner& owner) {
    const GlFormat& format = *find_format(object.spec().format);
    SCOPED_TRACE(format.name);
    const TexelFormat expected{format.channels, channel_type_of(format),
                               format.internal == GL_SRGB8_ALPHA8};
    const std::size_t size = object.size_bytes();
    object.upload(pattern(size, 1));
    ScopedMap mapped{stream, owner};
    const AnySurface surface = mapped.surface(owner);
    EXPECT_TRUE(owner.format() == expected && surface.format() == expected);
    EXPECT_EQ(expected.bytes(), format.texel_bytes());
    EXPECT_EQ(owner.gl_target(), object.spec().target);
    EXPECT_TRUE(same_extent(surface.extent(), object.extent()));
    EXPECT_TRUE(same_bytes(read_surface<std::byte>(stream, surface, size), pattern(size, 1)));
    write_surface<std::byte>(stream, surface, pattern(size, 2));
    mapped.unmap();
    EXPECT_TRUE(same_bytes(object.read(), pattern(size, 2)));
}

TEST_P(AnyFormat, OfEveryTargetAndFormatRoundTrips) {
    for (const GlFormat& format : shareable_formats()) {
        for (const GLenum target :
             std::to_array<GLenum>({GL_TEXTURE_2D, GL_TEXTURE_RECTANGLE, GL_TEXTURE_3D,
                                    GL_TEXTURE_2D_ARRAY, GL_TEXTURE_CUBE_MAP})) {
            const GlTexture object{{target, format.internal, {5, 5, 3}}};
            expect_untyped_round_trip(stream(), object, AnyTexture{object.name(), options()});
        }
        const GlRenderbuffer object{format.internal, {5, 3}};
        expect_untyped_round_trip(stream(), object, AnyRenderbuffer{object.name(), options()});
    }
}

TEST_P(AnyFormat, FollowsAChangeOfFormat) {
    GlTexture object{{.extent = {4, 4, 1}, .storage = Storage::resizable}};
    AnyTexture texture{object.name(), options()};
    expect_untyped_round_trip(stream(), object, texture);
    change_storage(texture, [&] { object.respecify(GL_RG32F, {3, 2, 1}); });
    expect_untyped_round_trip(stream(), object, texture);
}

TEST_P(AnyFormat, ConvertsOnlyToTheRightView) {
    const GlTexture object{{.target = GL_TEXTURE_2D_ARRAY, .extent = {4, 4, 2}, .levels = 2}};
    const AnyTexture texture{object.name(), options()};
    const ScopedMap mapped{stream(), texture};
    const AnySurface surface = mapped.surface(texture);
    EXPECT_EQ(surface.as<SurfaceLayered<uchar4>>().handle(), surface.handle());
    EXPECT_TRUE(same_extent(
        mapped.layer(texture, 1, {.level = 1}).as<Surface2D<const uchar4>>().extent(), {2, 2, 1}));
    EXPECT_TRUE(refuses(Reason::texel_mismatch, {"SurfaceLayered<uchar4>", "SurfaceLayered<float>"},
                        [&] { std::ignore = surface.as<SurfaceLayered<float>>(); }));
    EXPECT_TRUE(refuses(Reason::wrong_target, {"SurfaceLayered", "Surface3D"},
                        [&] { std::ignore = surface.as<Surface3D<uchar4>>(); }));
    EXPECT_TRUE(refuses(Reason::texel_mismatch, {"float"},
                        [&] { read_surface<float>(stream(), surface, 128); }));

    const AnySampler sampler = mapped.sampler(texture);
    EXPECT_EQ(sampler.as<SamplerLayered<uchar4>>().handle(), sampler.handle());
    EXPECT_TRUE(refuses(Reason::wrong_target, {"Sampler2D"},
                        [&] { std::ignore = sampler.as<Sampler2D<uchar4>>(); }));
    EXPECT_TRUE(refuses(Reason::integer_sampler, {},
                        [&] { std::ignore = sampler.as<IntegerSamplerLayered<uchar4>>(); }));
    EXPECT_EQ(mapped.mip_sampler<MipSamplerLayered<uchar4>>(texture).levels(), 2);
    EXPECT_TRUE(refuses(Reason::wrong_target, {"MipSampler2D"},
                        [&] { std::ignore = mapped.mip_sampler<MipSampler2D<uchar4>>(texture); }));
}

TEST_P(AnyFormat, RefusesLayersAndFacesThatItsTargetLacks) {
    const GlTexture flat_object{{}};
    const GlTexture cube_object{{.target = GL_TEXTURE_CUBE_MAP}};
    const AnyTexture flat{flat_object.name(), options()};
    const AnyTexture cube{cube_object.name(), options()};
    const ScopedMap mapped{stream(), flat, cube};
    EXPECT_NE(mapped.array(flat), nullptr);
    EXPECT_NE(mapped.array(cube, 0), mapped.array(cube, 5));
    EXPECT_TRUE(
        refuses(Reason::wrong_target, {"no layers"}, [&] { std::ignore = mapped.layer(flat, 0); }));
    EXPECT_TRUE(
        refuses(Reason::wrong_target, {"no faces"}, [&] { std::ignore = mapped.array(flat, 0); }));
    EXPECT_TRUE(
        refuses(Reason::wrong_target, {"each face"}, [&] { std::ignore = mapped.array(cube); }));
}

TEST_P(AnyFormat, ThatIsReadOnlyGivesNoWritableView) {
    const GlTexture object{{}};
    const AnyTexture texture{object.name(), options(Access::read_only)};
    const ScopedMap mapped{stream(), texture};
    const AnySurface surface = mapped.surface(texture);
    EXPECT_FALSE(surface.as<Surface2D<const uchar4>>().empty());
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"read-only"},
                        [&] { std::ignore = surface.as<Surface2D<uchar4>>(); }));
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"read-only"},
                        [&] { write_surface<uchar4>(stream(), surface, pattern(4)); }));
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"const type"}, [&] {
        const Texture2D<uchar4> typed{object.name(), options(Access::read_only)};
    }));
}

TEST_P(AnyFormat, RefusesSamplerOptionsThatCudaWouldIgnore) {
    const GlTexture flat_object{{.format = GL_R32F}};
    const GlTexture cube_object{{.target = GL_TEXTURE_CUBE_MAP, .format = GL_R8UI}};
    const AnyTexture flat{flat_object.name(), options()};
    const AnyTexture cube{cube_object.name(), options()};
    const ScopedMap mapped{stream(), flat, cube};
    EXPECT_NE(mapped.sampler(flat).handle(),
              mapped.sampler(flat, {.coordinates = Coordinates::texels}).handle());
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"Wrap::clamp"}, [&] {
        std::ignore =
            mapped.sampler(flat, {.wrap = Wrap::repeat, .coordinates = Coordinates::texels});
    }));
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"direction"}, [&] {
        std::ignore = mapped.integer_sampler(cube, {.coordinates = Coordinates::texels});
    }));
    EXPECT_TRUE(refuses(Reason::integer_sampler, {"GL_R32F"},
                        [&] { std::ignore = mapped.integer_sampler(flat); }));
    EXPECT_TRUE(refuses(Reason::integer_sampler, {"integer_sampler()"},
                        [&] { std::ignore = mapped.sampler(cube); }));
}

class HostsArray : public ContractTest {
protected:
    void TearDown() override {
        for (cudaArray_t array : arrays_) EXPECT_TRUE(succeeds(cudaFreeArray(array)));
        ContractTest::TearDown();
    }

    cudaArray_t make_array(cudaExtent extent, unsigned flags = cudaArraySurfaceLoadStore) {
        const cudaChannelFormatDesc rgba8{8, 8, 8, 8, cudaChannelFormatKindUnsigned};
        EXPECT_TRUE(succeeds(cudaMalloc3DArray(&arrays_.emplace_back(), &rgba8, extent, flags)));
        return arrays_.back();
    }

    void free_last_array() {
        EXPECT_TRUE(succeeds(cudaFreeArray(arrays_.back())));
        arrays_.pop_back();
    }

private:
    std::vector<cudaArray_t> arrays_;
};

TEST_F(HostsArray, GivesViewsOfItsShapeWithNoGlContext) {
    demo::EglContext::release();
    const ArrayViews flat{stream(), make_array({5, 3, 0})};
    const ArrayViews volume{stream(), make_array({5, 3, 2}), {.integers = true}};
    const ArrayViews layers{stream(),
                            make_array({5, 3, 2}, cudaArrayLayered | cudaArraySurfaceLoadStore),
                            {.srgb = true, .single_level = true}};
    EXPECT_TRUE((flat.surface().format() == TexelFormat{4, ChannelType::unorm8}));
    EXPECT_TRUE((volume.surface().format() == TexelFormat{4, ChannelType::uint8}));
    EXPECT_TRUE(layers.sampler().format().srgb);
    EXPECT_TRUE(same_extent(flat.sampler().as<Sampler2D<uchar4>>().extent(), {5, 3, 1}));
    EXPECT_TRUE(
        same_extent(volume.integer_sampler().as<IntegerSampler3D<uchar4>>().extent(), {5, 3, 2}));
    write_surface<uchar4>(stream(), volume.surface().as<Surface3D<uchar4>>(), pattern(120));
    copy(stream(), volume.surface(), layers.surface());
    EXPECT_TRUE(same_bytes(
        read_surface<uchar4>(stream(), layers.surface().as<SurfaceLayered<uchar4>>(), 120),
        pattern(120)));
}

TEST_F(HostsArray, IsRefusedWithTheCause) {
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"null"},
                        [&] { const ArrayViews views{stream(), nullptr}; }));
    EXPECT_TRUE(refuses(Reason::unsupported_target, {"1D"},
                        [&] { const ArrayViews views{stream(), make_array({8, 0, 0})}; }));
    const ArrayViews sampled{stream(), make_array({2, 2, 0}, 0)};
    EXPECT_NE(sampled.sampler().handle(), 0U);
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"cudaArraySurfaceLoadStore"},
                        [&] { std::ignore = sampled.surface(); }));
    EXPECT_TRUE(refuses(Reason::out_of_range, {"level 1"},
                        [&] { std::ignore = sampled.sampler({.level = 1}); }));
    const ArrayViews layers{stream(), make_array({2, 2, 3}, cudaArrayLayered)};
    EXPECT_TRUE(refuses(Reason::unsupported_target, {"mip levels", "single_level"},
                        [&] { std::ignore = layers.sampler(); }));
}

// NVIDIA's driver gives some of the later arrays the handle of an earlier one.
TEST_F(HostsArray, IsFollowedWhenTheHostReallocatesIt) {
    ArrayViews views{stream(), make_array({5, 3, 2})};
    for (const int width : {64, 64, 128, 128, 32}) {
        free_last_array();
        cudaArray_t array = make_array({static_cast<std::size_t>(width), 4, 0});
        views.reset(array);
        EXPECT_EQ(views.array(), array);
        EXPECT_TRUE(same_extent(views.surface().as<Surface2D<uchar4>>().extent(), {width, 4, 1}));
    }
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"null"}, [&] { views.reset(nullptr); }));
    EXPECT_EQ(views.surface().extent().x, 32);
}

TEST_F(HostsArray, GivesViewsDuringACapture) {
    ArrayViews views{stream(), make_array({5, 3, 0})};
    ASSERT_TRUE(succeeds(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeGlobal)));
    EXPECT_NE(views.surface().handle(), 0U);
    EXPECT_TRUE(refuses(Reason::stream_capturing, {"reset"}, [&] { views.reset(views.array()); }));
    cudaGraph_t graph = nullptr;
    ASSERT_TRUE(succeeds(cudaStreamEndCapture(stream(), &graph)));
    EXPECT_TRUE(succeeds(cudaGraphDestroy(graph)));
}

}  // namespace
}  // namespace glcu::test
