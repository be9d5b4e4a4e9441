// Conversions in the cases that only NVIDIA's driver offers: buffers above 4 GiB, and bindless
// textures.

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

}  // namespace
}  // namespace glcu::test
