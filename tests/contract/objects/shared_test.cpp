// SharedBuffer and pack. The fake runtime cannot export memory, so with it the automatic route
// falls back to copying.

#include <array>
#include <vector>

#include <glcu/pack.hpp>
#include <glcu/shared_buffer.hpp>

#include "contract/contract_test.hpp"

namespace glcu::test {
namespace {

class Shared : public RouteTest {
protected:
    template <class T>
    SharedBuffer<T> make(std::size_t count, Access access = Access::read_write) {
        SharedBuffer<T> buffer{count, options(access)};
        messages().take();
        return buffer;
    }

    template <class T>
    Bytes in_cuda(const SharedBuffer<T>& buffer) {
        const ScopedMap mapped{stream(), buffer};
        return from_device(stream(), buffer.data(), buffer.size() * sizeof(T));
    }
};
INSTANTIATE_TEST_SUITE_P(On, Shared, testing::Values(Route::automatic, Route::copy), route_name);

TEST_P(Shared, BuffersStartAsZerosAndKeepTheirAddress) {
    SharedBuffer<int> buffer = make<int>(1001);
    int* const address = buffer.data();
    EXPECT_TRUE(same_bytes(read_buffer(buffer.gl_name()), Bytes(4004)));
    EXPECT_TRUE(same_bytes(in_cuda(buffer), Bytes(4004)));
    const std::uint64_t generation = [&] {
        const ScopedMap mapped{stream(), buffer};
        return mapped.generation();
    }();

    buffer.refresh();
    write_buffer(buffer.gl_name(), pattern(4004, 1));
    EXPECT_TRUE(same_bytes(in_cuda(buffer), pattern(4004, 1)));
    {
        const ScopedMap mapped{stream(), buffer};
        EXPECT_EQ(mapped.span(buffer).data(), address);
        EXPECT_EQ(mapped.span(buffer).size(), 1001U);
        EXPECT_EQ(mapped.generation(), generation);
        to_device(stream(), address, pattern(4004, 2));
    }
    EXPECT_TRUE(same_bytes(read_buffer(buffer.gl_name()), pattern(4004, 2)));
}

// GL does not see CUDA's writes, so unless glcu prevents it, GL answers a read from a stale cache.
TEST_P(Shared, BuffersAreReadBackAfreshAfterEachMap) {
    const SharedBuffer<int> buffer = make<int>(100);
    for (std::uint32_t seed = 1; seed <= 20; ++seed) {
        {
            const ScopedMap mapped{stream(), buffer};
            to_device(stream(), buffer.data(), pattern(400, seed));
        }
        ASSERT_TRUE(same_bytes(read_buffer(buffer.gl_name()), pattern(400, seed)));
    }
}

TEST_P(Shared, BuffersMixWithOtherResourcesAndOtherGuards) {
    const std::array buffers{make<int>(4), make<int>(4), make<int>(4)};
    const GlBuffer storage{16};
    const Buffer<int> registered{storage.name(), options()};
    messages().take();
    {
        const ScopedMap outer{stream(), buffers[0], registered};
        const ScopedMap inner{stream(), buffers[1], buffers[2]};
        for (const auto& buffer : buffers) to_device(stream(), buffer.data(), pattern(16));
        EXPECT_TRUE(refuses(Reason::already_mapped, {},
                            [&] { const ScopedMap again{stream(), buffers[1]}; }));
    }
    for (const auto& buffer : buffers)
        EXPECT_TRUE(same_bytes(read_buffer(buffer.gl_name()), pattern(16)));
}

TEST_P(Shared, BuffersDeleteTheirGlObject) {
    const GLuint name = make<int>(4).gl_name();
    EXPECT_FALSE(glIsBuffer(name));
}

TEST_P(Shared, BuffersGiveNoAddressOfAPlainBuffer) {
    const GlBuffer plain{16};
    auto shared = make<int>(4);
    static_cast<Buffer<int>&>(shared) = Buffer<int>{plain.name(), options()};
    EXPECT_TRUE(
        refuses(Reason::invalid_argument, {"plain Buffer"}, [&] { std::ignore = shared.data(); }));
}

TEST_P(Shared, BuffersRefuseImpossibleCounts) {
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"hold 0"}, [&] { make<int>(0); }));
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"hold -3"},
                        [&] { make<int>(static_cast<std::size_t>(-3)); }));
}

TEST_P(Shared, PackGathers64DepthAttachments) {
    constexpr std::size_t texels = 37 * 21;
    const SharedBuffer<float> depths = make<float>(64 * texels);
    GLuint framebuffer = 0;
    glCreateFramebuffers(1, &framebuffer);
    std::vector<float> expected;
    std::size_t offset = 0;
    for (int camera = 0; camera < 64; ++camera) {
        const GlTexture attachment{{.format = GL_DEPTH_COMPONENT32F, .extent = {37, 21, 1}}};
        const float depth = static_cast<float>(camera + 1) / 128;
        const float corner = depth + 0.25F;
        glNamedFramebufferTexture(framebuffer, GL_DEPTH_ATTACHMENT, attachment.name(), 0);
        glClearNamedFramebufferfv(framebuffer, GL_DEPTH, 0, &depth);
        glTextureSubImage2D(attachment.name(), 0, 1, 2, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT,
                            &corner);
        expected.resize(offset + texels, depth);
        expected[offset + (2 * 37) + 1] = corner;
        offset += pack(attachment.name(), depths, offset);
    }
    glDeleteFramebuffers(1, &framebuffer);
    EXPECT_TRUE(same_bytes(in_cuda(depths), to_bytes(expected)));
}

TEST_P(Shared, PackWritesRgbTightlyOrPadded) {
    const GlTexture rgb{{.format = GL_RGB8, .extent = {6, 2, 1}, .levels = 2}};
    const std::vector<unsigned char> texels{0, 51, 255, 4, 5, 6, 7, 8, 9};
    glTextureSubImage2D(rgb.name(), 1, 0, 0, 3, 1, GL_RGB, GL_UNSIGNED_BYTE, texels.data());

    const auto channels = make<unsigned char>(9);
    const auto triples = make<uchar3>(3);
    const auto floats = make<float4>(4);
    EXPECT_EQ(pack(rgb.name(), channels, 0, {.level = 1}), 9U);
    EXPECT_EQ(pack(rgb.name(), triples, 0, {.level = 1}), 3U);
    EXPECT_EQ(pack(rgb.name(), floats, 1, {.level = 1}), 3U);
    EXPECT_TRUE(same_bytes(in_cuda(channels), to_bytes(texels)));
    EXPECT_TRUE(same_bytes(in_cuda(triples), to_bytes(texels)));
    const auto converted = from_bytes<float>(in_cuda(floats));
    const std::array expected{0.0F, 0.0F, 0.0F, 0.0F, 0.0F, 0.2F, 1.0F, 1.0F};
    for (std::size_t i = 0; i < expected.size(); ++i) EXPECT_NEAR(converted[i], expected[i], 1e-6F);
}

TEST_P(Shared, PackRefusesAndWritesNothing) {
    const GlTexture colour{{.extent = {2, 2, 1}}};
    const GlTexture integers{{.format = GL_R32UI}};
    const GlTexture multisampled{{.target = GL_TEXTURE_2D_MULTISAMPLE, .samples = 4}};
    colour.upload(pattern(16));
    const auto buffer = make<float>(16);
    EXPECT_TRUE(refuses(Reason::out_of_capacity, {"16 elements", "offset 1"},
                        [&] { pack(colour.name(), buffer, 1); }));
    EXPECT_TRUE(
        refuses(Reason::out_of_capacity, {}, [&] { pack(colour.name(), buffer, SIZE_MAX); }));
    EXPECT_TRUE(
        refuses(Reason::out_of_range, {"level 40"}, [&] { pack(colour.name(), buffer, 0, {40}); }));
    EXPECT_TRUE(refuses(Reason::unknown_name, {}, [&] { pack(0, buffer); }));
    EXPECT_TRUE(
        refuses(Reason::texel_mismatch, {"integers"}, [&] { pack(integers.name(), buffer); }));
    EXPECT_TRUE(refuses(Reason::texel_mismatch, {"4 channels"},
                        [&] { pack(colour.name(), make<float3>(4)); }));
    EXPECT_TRUE(refuses(Reason::multisampled, {}, [&] { pack(multisampled.name(), buffer); }));
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"write_discard"},
                        [&] { pack(colour.name(), make<float>(16, Access::write_discard)); }));
    {
        const ScopedMap mapped{stream(), buffer};
        EXPECT_TRUE(refuses(Reason::already_mapped, {}, [&] { pack(colour.name(), buffer); }));
    }
    EXPECT_TRUE(same_bytes(in_cuda(buffer), Bytes(64)));
}

TEST_P(Shared, PackRefusesABufferTexture) {
    const GlBuffer texels{16};
    GLuint texture = 0;
    glCreateTextures(GL_TEXTURE_BUFFER, 1, &texture);
    glTextureBuffer(texture, GL_RGBA8, texels.name());
    EXPECT_TRUE(refuses(Reason::unsupported_target, {"GL_TEXTURE_BUFFER", "glcu::Buffer"},
                        [&] { pack(texture, make<uchar4>(4)); }));
    glDeleteTextures(1, &texture);
    std::ignore = glGetError();  // A driver may raise one when asked for this target.
}

TEST_P(Shared, PackSparesTheSuccessorOfADeletedBuffer) {
    const GlTexture colour{{.extent = {2, 2, 1}}};
    colour.upload(pattern(16));
    GlBuffer storage{16};
    const Buffer<uchar4> buffer{storage.name(), options()};
    messages().take();
    storage.reset();
    EXPECT_TRUE(refuses(Reason::object_deleted, {}, [&] { pack(colour.name(), buffer); }));
    const GlBuffer successor{16};
    EXPECT_TRUE(refuses(Reason::object_deleted, {}, [&] { pack(colour.name(), buffer); }));
    EXPECT_TRUE(same_bytes(successor.read(), Bytes(16)));
}

using PerThreadStream = ContractTest;

TEST_F(PerThreadStream, MayBeCapturedWhileASharedBufferIsMade) {
    ASSERT_TRUE(succeeds(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal)));
    for (const Route route : {Route::automatic, Route::copy}) {
        EXPECT_NO_THROW(SharedBuffer<int>(16, {.route = route}));
    }
    EXPECT_EQ(diagnose().facts.round_trip->failure, "");
    cudaGraph_t graph = nullptr;
    ASSERT_TRUE(succeeds(cudaStreamEndCapture(cudaStreamPerThread, &graph)));
    EXPECT_TRUE(succeeds(cudaGraphDestroy(graph)));
    messages().take();  // The stand-in exports no memory, so there the first buffer falls back.
}

}  // namespace
}  // namespace glcu::test
