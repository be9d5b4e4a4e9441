// Conversions in the cases that only NVIDIA's driver offers: buffers above 4 GiB, bindless
// textures, and the state of its own extensions.

#include <glcu/pack.hpp>
#include <glcu/shared_buffer.hpp>

#include "contract/convert/fixtures.hpp"

namespace glcu::test {
namespace {

constexpr std::size_t one_gib = std::size_t{1} << 30;

using OnNvidia = ConversionTest;
INSTANTIATE_TEST_SUITE_P(On, OnNvidia, testing::Values(Route::direct), route_name);

TEST_P(OnNvidia, PackReachesEveryByteOfALargeBuffer) {
    const SharedBuffer<unsigned char> shared{4 * one_gib + (one_gib / 2), options()};
    GLuint name = 0;
    glCreateBuffers(1, &name);
    glNamedBufferStorage(name, static_cast<GLsizeiptr>(shared.size()), nullptr, 0);
    {
        const Buffer<unsigned char> registered{name, options()};
        constexpr std::size_t bytes = 3 * 260 * 255;
        const GlTexture rgb{{.format = GL_RGB8, .extent = {260, 255, 1}}};
        const std::array offsets{2 * one_gib - 1000, 3 * one_gib + 1, 4 * one_gib - 1000,
                                 4 * one_gib + bytes + 2, shared.size() - bytes};
        for (const Buffer<unsigned char>* buffer :
             {&registered, static_cast<const Buffer<unsigned char>*>(&shared)}) {
            for (unsigned seed = 1; const std::size_t offset : offsets) {
                glTextureSubImage2D(rgb.name(), 0, 0, 0, 260, 255, GL_RGB, GL_UNSIGNED_BYTE,
                                    pattern(bytes, seed++).data());
                EXPECT_EQ(pack(rgb.name(), *buffer, offset), bytes);
            }
            const ScopedMap mapped{stream(), *buffer};
            for (unsigned seed = 1; const std::size_t offset : offsets) {
                EXPECT_TRUE(
                    same_bytes(from_device(stream(), mapped.span(*buffer).data() + offset, bytes),
                               pattern(bytes, seed++)))
                    << "offset " << offset;
            }
        }
    }
    glDeleteBuffers(1, &name);
}

TEST_P(OnNvidia, PackWritesMoreThanFourGibibytesAtOnce) {
    constexpr int side = 4095;
    constexpr int layers = 17;
    constexpr std::size_t texels = std::size_t{side} * side;
    const GlTexture array{{GL_TEXTURE_2D_ARRAY, GL_RGBA16F, {side, side, layers}}};
    for (int layer = 0; layer < layers; ++layer) {
        const std::array<float, 4> value{static_cast<float>(layer), 1, 2, 3};
        glClearTexSubImage(array.name(), 0, 0, 0, layer, side, side, 1, GL_RGBA, GL_FLOAT,
                           value.data());
    }
    const SharedBuffer<float4> buffer{texels * layers, options()};
    EXPECT_EQ(pack(array.name(), buffer), buffer.size());
    const ScopedMap mapped{stream(), buffer};
    for (std::size_t layer = 0; layer < layers; ++layer) {
        for (const std::size_t texel : {std::size_t{0}, texels - 1}) {
            EXPECT_TRUE(
                same_bytes(from_device(stream(), buffer.data() + (layer * texels) + texel, 16),
                           to_bytes(std::vector<float>{static_cast<float>(layer), 1, 2, 3})));
        }
    }
}

TEST_P(OnNvidia, TexturesWithABindlessHandleAreConverted) {
    const auto make_handle = reinterpret_cast<GLuint64 (*)(GLuint)>(
        detail::current_window_system().find_function("glGetTextureHandleARB"));
    for (const GLint red : {GL_RED, GL_ONE}) {
        const GlTexture object{{.format = GL_RGB8, .extent = {13, 7, 1}}};
        glTextureParameteri(object.name(), GL_TEXTURE_SWIZZLE_R, red);
        ASSERT_NE(make_handle(object.name()), 0U);
        expect_both_directions(object, odd_format(GL_RGB8));
    }
}

TEST_P(OnNvidia, StateOfItsOwnExtensionsIsNeitherObeyedNorChanged) {
    const auto find = detail::current_window_system().find_function;
    const GlTexture depth{{.format = GL_DEPTH_COMPONENT24, .extent = {13, 7, 1}}};
    const auto convert = [&] { expect_both_directions(depth, odd_format(GL_DEPTH_COMPONENT24)); };

    reinterpret_cast<void (*)(double, double)>(find("glDepthRangedNV"))(-1, 1);
    convert();
    std::array<double, 2> range{};
    glGetDoublev(GL_DEPTH_RANGE, range.data());
    EXPECT_EQ(range, (std::array{-1.0, 1.0}));
    glDepthRange(0, 1);

    const auto swizzle = reinterpret_cast<void (*)(GLuint, GLenum, GLenum, GLenum, GLenum)>(
        find("glViewportSwizzleNV"));
    constexpr GLenum x = 0x9350;
    swizzle(0, x, x, x + 4, x + 6);  // Every triangle collapses onto a diagonal.
    convert();
    swizzle(0, x, x + 2, x + 4, x + 6);

    constexpr GLenum exclusive_scissor_test = 0x9555;
    reinterpret_cast<void (*)(int, int, int, int)>(find("glScissorExclusiveNV"))(1, 1, 5, 5);
    glEnable(exclusive_scissor_test);
    convert();
    EXPECT_TRUE(glIsEnabled(exclusive_scissor_test));
    glDisable(exclusive_scissor_test);
}

}  // namespace
}  // namespace glcu::test
