// glcu must leave the caller's GL and CUDA state unchanged, and must not allocate on the heap in a
// repeated map.

#include <glcu/pack.hpp>

#include <array>
#include <map>

#include "contract/allocations.hpp"
#include "contract/subject.hpp"

namespace glcu::test {
namespace {

constexpr auto bindings = std::to_array<GLenum>(
    {GL_ARRAY_BUFFER_BINDING, GL_COPY_READ_BUFFER_BINDING, GL_COPY_WRITE_BUFFER_BINDING,
     GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING, GL_ACTIVE_TEXTURE,
     GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_RECTANGLE, GL_TEXTURE_BINDING_3D,
     GL_TEXTURE_BINDING_2D_ARRAY, GL_TEXTURE_BINDING_CUBE_MAP, GL_RENDERBUFFER_BINDING,
     GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING});

std::map<GLenum, GLint> gl_state() {
    std::map<GLenum, GLint> values;
    for (const GLenum name : pixel_store) glGetIntegerv(name, &values[name]);
    for (const GLenum name : bindings) glGetIntegerv(name, &values[name]);
    return values;
}

/// Creates, uses and destroys each kind of owner, and calls `check` after every step.
void live_through(cudaStream_t stream, Options options, const std::function<void()>& check) {
    for (const Kind kind : all_kinds) {
        Subject subject{kind, options};
        SCOPED_TRACE(subject.label());
        check();
        EXPECT_TRUE(subject.round_trips(stream));
        check();
        subject.resize(3);
        EXPECT_TRUE(subject.round_trips(stream));
        check();
        subject.destroy_owner();
        check();
    }
}

using State = RouteTest;
INSTANTIATE_TEST_SUITE_P(On, State, both_routes(), route_name);

TEST_P(State, OfGlIsNeitherObeyedNorChanged) {
    const demo::EglContext context{{.cuda_device = 0}};
    const GlBuffer buffer{pattern(16)};
    const GlRenderbuffer renderbuffer{GL_RGBA8, {1, 1}};
    for (const int target : {GL_ARRAY_BUFFER, GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER,
                             GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER}) {
        glBindBuffer(static_cast<GLenum>(target), buffer.name());
    }
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer.name());
    glActiveTexture(GL_TEXTURE3);
    const std::array textures{GlTexture{{}}, GlTexture{{.target = GL_TEXTURE_3D}},
                              GlTexture{{.target = GL_TEXTURE_CUBE_MAP}}};
    for (const GlTexture& texture : textures) glBindTexture(texture.spec().target, texture.name());
    for (const GLenum name : pixel_store) glPixelStorei(name, 8);

    const auto before = gl_state();
    live_through(stream(), options(), [&] { EXPECT_EQ(gl_state(), before); });
    EXPECT_TRUE(same_bytes(buffer.read(), pattern(16)));
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

TEST_P(State, OfACompatibilityProfileServesAsWell) {
    const demo::EglContext context{{.cuda_device = 0, .compatibility = true}};
    glActiveTexture(GL_TEXTURE2);
    const GlTexture bound{{.extent = {2, 2, 1}}};
    glBindTexture(GL_TEXTURE_2D, bound.name());

    const auto before = gl_state();
    live_through(stream(), options(), [&] { EXPECT_EQ(gl_state(), before); });
    const GlBuffer texels{16};
    EXPECT_EQ(pack(bound.name(), Buffer<uchar4>{texels.name(), options()}), 4U);
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

TEST_P(State, KeepsTexturesThatAnotherContextHasDeleted) {
    const demo::EglContext loader{{.cuda_device = 0}};
    const demo::EglContext drawer{{.share = &loader}};
    const GlTexture flat{{}};
    const GlTexture cube{{.target = GL_TEXTURE_CUBE_MAP}};
    const GlRenderbuffer target{GL_RGBA8, {1, 1}};
    std::array streamed{GlTexture{{}}, GlTexture{{.target = GL_TEXTURE_CUBE_MAP}}};
    const std::array names{streamed[0].name(), streamed[1].name()};
    GLint units = 0;
    glGetIntegerv(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, &units);
    const std::array used{0U, static_cast<GLuint>(units - 1)};
    for (const GLuint unit : used) {
        for (const GLuint name : names) glBindTextureUnit(unit, name);
    }
    loader.make_current();
    for (GlTexture& texture : streamed) texture.reset();
    drawer.make_current();

    const std::array owners{make_owner(Kind::texture_2d, flat.name(), options()),
                            make_owner(Kind::cube, cube.name(), options()),
                            make_owner(Kind::renderbuffer, target.name(), options())};
    ScopedMap{stream(), owners}.unmap();
    for (const GLuint unit : used) {
        GLint bound = 0;
        glGetIntegeri_v(GL_TEXTURE_BINDING_2D, unit, &bound);
        EXPECT_EQ(static_cast<GLuint>(bound), names[0]) << "unit " << unit;
        glGetIntegeri_v(GL_TEXTURE_BINDING_CUBE_MAP, unit, &bound);
        EXPECT_EQ(static_cast<GLuint>(bound), names[1]) << "unit " << unit;
    }
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

TEST_P(State, KeepsTheCallersPendingGlError) {
    glEnable(GL_RGBA8);
    live_through(stream(), options(), [] {});
    EXPECT_EQ(glGetError(), GLenum{GL_INVALID_ENUM});
}

TEST_P(State, KeepsTheCallersPendingCudaError) {
    ASSERT_EQ(cudaSetDevice(-1), cudaErrorInvalidDevice);
    live_through(stream(), options(),
                 [] { EXPECT_EQ(cudaPeekAtLastError(), cudaErrorInvalidDevice); });
    EXPECT_TRUE(refuses(Reason::unknown_name, {}, [] { make_owner(Kind::buffer, 0, options()); }));
    EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidDevice);
}

// Only the copy route makes pixel transfers.
using CopyState = ContractTest;

TEST_F(CopyState, LeavesNoStagingInPlaceOfAPixelBufferThatAnotherContextHasDeleted) {
    const demo::EglContext loader{{.cuda_device = 0}};
    const demo::EglContext drawer{{.share = &loader}};
    const Subject subject{Kind::texture_2d, {.route = Route::copy}};
    GlBuffer streamed{16};
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, streamed.name());
    loader.make_current();
    streamed.reset();
    drawer.make_current();

    subject.touch(stream());
    EXPECT_EQ(gl_state().at(GL_PIXEL_UNPACK_BUFFER_BINDING), 0);
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

// A driver without GL_MESA_pack_invert refuses the setting, and must then be left without an error.
TEST_F(CopyState, OfMesasInvertedRowsIsNeitherObeyedNorChanged) {
    constexpr GLenum pack_invert = 0x8758;
    const demo::EglContext context{{.cuda_device = 0}};
    const Subject subject{Kind::texture_2d, {.route = Route::copy}};
    glPixelStorei(pack_invert, GL_TRUE);
    const bool known = glGetError() == GL_NO_ERROR;
    subject.touch(stream());
    if (known) {
        GLint inverted = GL_FALSE;
        glGetIntegerv(pack_invert, &inverted);
        EXPECT_EQ(inverted, GL_TRUE);
        glPixelStorei(pack_invert, GL_FALSE);
    }
    EXPECT_TRUE(same_bytes(subject.download(), pattern(subject.size_bytes())));
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

TEST_F(CopyState, OfScaledColoursIsNeitherObeyedNorChanged) {
    constexpr GLenum red_scale = 0x0D14;
    constexpr GLenum alpha_bias = 0x0D1D;
    const demo::EglContext context{{.cuda_device = 0, .compatibility = true}};
    const auto pixel_transfer = reinterpret_cast<void (*)(GLenum, GLfloat)>(
        detail::current_window_system().find_function("glPixelTransferf"));
    const Subject subject{Kind::texture_2d, {.route = Route::copy}};
    for (const GLenum name : {red_scale, alpha_bias}) pixel_transfer(name, 0.5F);
    subject.touch(stream());
    for (const GLenum name : {red_scale, alpha_bias}) {
        GLfloat value = 0;
        glGetFloatv(name, &value);
        EXPECT_EQ(value, 0.5F);
    }
    pixel_transfer(red_scale, 1);
    pixel_transfer(alpha_bias, 0);
    EXPECT_TRUE(same_bytes(subject.download(), pattern(subject.size_bytes())));
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

using Heap = ContractTest;

TEST_F(Heap, IsNotUsedByAWarmMap) {
    const GlBuffer buffer_object{64};
    const GlTexture texture_object{{.target = GL_TEXTURE_2D_ARRAY, .extent = {4, 4, 2}}};
    Buffer<int> buffer{buffer_object.name(), {.route = Route::direct}};
    Texture2DArray<uchar4> texture{texture_object.name(), {.route = Route::direct}};
    const auto allocations_of_a_frame = [&] {
        const std::size_t before = allocations_on_this_thread();
        {
            ScopedMap mapped{stream(), buffer, texture};
            std::ignore = mapped.span(buffer);
            std::ignore = mapped.surface(texture);
            std::ignore = mapped.layer(texture, 1);
            std::ignore = mapped.sampler(texture);
        }
        return allocations_on_this_thread() - before;
    };
    EXPECT_GT(allocations_of_a_frame(), 0U) << "the first frame shows that counting works";
    for (int frame = 0; frame < 3; ++frame) EXPECT_EQ(allocations_of_a_frame(), 0U);
}

}  // namespace
}  // namespace glcu::test
