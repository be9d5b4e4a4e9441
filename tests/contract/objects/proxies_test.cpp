// Objects that NVIDIA's driver registers without complaint and then shares wrongly.

#include <algorithm>
#include <cstring>

#include "contract/contract_test.hpp"

namespace glcu::test {
namespace {

class Proxies : public RouteTest {
protected:
    /// The direct route reports the copy that it makes on the GPU.
    void expect_notice(const char* cause) {
        if (GetParam() == Route::direct) {
            EXPECT_TRUE(reported({"on the GPU", cause}));
        }
    }

    /// The view starts at `level` and `layer` of its parent, and CUDA reads and writes that image
    /// alone.
    void expect_view_right(GLenum parent_target, GLuint level, GLuint layer) {
        const GlTexture parent{{.target = parent_target, .extent = {8, 8, 6}, .levels = 2}};
        std::array contents{pattern(parent.size_bytes(0), 1), pattern(parent.size_bytes(1), 2)};
        parent.upload(contents[0], 0);
        parent.upload(contents[1], 1);
        GLuint view = 0;
        glGenTextures(1, &view);
        glTextureView(view, GL_TEXTURE_2D, parent.name(), GL_RGBA8, level, 1, layer, 1);
        {
            const std::size_t size =
                contents.at(level).size() / static_cast<std::size_t>(parent.extent().z);
            const std::span image = std::span{contents.at(level)}.subspan(layer * size, size);
            const Texture2D<uchar4> texture{view, options()};
            EXPECT_EQ(texture.route(), GetParam());
            const ScopedMap mapped{stream(), texture};
            EXPECT_TRUE(
                same_bytes(read_surface<uchar4>(stream(), mapped.surface(texture), size), image));
            std::ranges::copy(pattern(size, 3), image.begin());
            write_surface<uchar4>(stream(), mapped.surface(texture), image);
        }
        EXPECT_TRUE(same_bytes(parent.read(0), contents[0]));
        EXPECT_TRUE(same_bytes(parent.read(1), contents[1]));
        glDeleteTextures(1, &view);
    }
};
INSTANTIATE_TEST_SUITE_P(On, Proxies, both_routes(), route_name);

TEST_P(Proxies, MakeViewsOfALaterLayerFaceOrLevelRight) {
    expect_view_right(GL_TEXTURE_2D_ARRAY, 0, 2);
    expect_view_right(GL_TEXTURE_CUBE_MAP, 0, 4);
    expect_view_right(GL_TEXTURE_2D, 1, 0);
    expect_view_right(GL_TEXTURE_2D_ARRAY, 1, 5);
    expect_notice("glTextureView");
}

/// The host writes the second half of a persistently mapped buffer in every frame, with no fence,
/// as soon as the unmap has returned. CUDA copies it into the first half.
void expect_host_writes_seen(cudaStream_t stream, Options options, GLbitfield flags,
                             bool map_first) {
    constexpr std::size_t half = 4096;
    constexpr GLbitfield storage_only = GL_CLIENT_STORAGE_BIT | GL_DYNAMIC_STORAGE_BIT;
    const bool coherent = (flags & GL_MAP_COHERENT_BIT) != 0;
    GLuint name = 0;
    glCreateBuffers(1, &name);
    glNamedBufferStorage(name, 2 * half, nullptr, flags);
    const auto map_buffer = [&] {
        const GLbitfield access =
            (flags & ~storage_only) | (coherent ? 0 : GL_MAP_FLUSH_EXPLICIT_BIT);
        return static_cast<std::byte*>(glMapNamedBufferRange(name, 0, 2 * half, access));
    };
    {
        std::byte* host = map_first ? map_buffer() : nullptr;
        const Buffer<std::byte> buffer{name, options};
        if (!map_first) host = map_buffer();
        for (unsigned frame = 0; frame < 20; ++frame) {
            std::memcpy(host + half, pattern(half, frame).data(), half);
            if (!coherent) glFlushMappedNamedBufferRange(name, half, half);
            const ScopedMap mapped{stream, buffer};
            std::byte* device = mapped.span(buffer).data();
            ASSERT_TRUE(same_bytes(from_device(stream, device + half, half), pattern(half, frame)))
                << "frame " << frame;
            to_device(stream, device, pattern(half, frame));
        }
        const Bytes result = read_buffer(name);
        EXPECT_TRUE(same_bytes(std::span{result}.first(half), pattern(half, 19)));
    }
    glDeleteBuffers(1, &name);
}

TEST_P(Proxies, MakePersistentBuffersRightWithAnyFlags) {
    constexpr auto optional = std::to_array<GLbitfield>(
        {GL_MAP_READ_BIT, GL_MAP_COHERENT_BIT, GL_CLIENT_STORAGE_BIT, GL_DYNAMIC_STORAGE_BIT});
    for (unsigned choice = 0; choice < 32; ++choice) {
        GLbitfield flags = GL_MAP_PERSISTENT_BIT | GL_MAP_WRITE_BIT;
        for (std::size_t i = 0; i < optional.size(); ++i)
            flags |= (choice >> i & 1U) * optional.at(i);
        SCOPED_TRACE(testing::Message() << "choice " << choice);
        expect_host_writes_seen(stream(), options(), flags, choice >= 16);
    }
    expect_notice("GL_MAP_PERSISTENT_BIT");
}

// NVIDIA's GL uploads such a mapping later if it is larger than 64 KiB.
TEST_P(Proxies, AreNotNeededForABufferThatWasFilledJustBefore) {
    for (unsigned round = 0; round < 24; ++round) {
        const std::size_t size = 30'000 + std::size_t{round} * 24'000;
        const auto length = static_cast<GLsizeiptr>(size);
        GLuint name = 0;
        glCreateBuffers(1, &name);
        if (round % 2 == 0) {
            glNamedBufferStorage(name, length, pattern(size).data(), GL_MAP_WRITE_BIT);
        } else {
            glNamedBufferData(name, length, pattern(size).data(), GL_DYNAMIC_DRAW);
        }
        const Bytes latest = pattern(size, round + 2);
        std::memcpy(
            glMapNamedBufferRange(name, 0, length, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT),
            latest.data(), size);
        glUnmapNamedBuffer(name);
        {
            const Buffer<const std::byte> buffer{name, options()};
            const ScopedMap mapped{stream(), buffer};
            EXPECT_TRUE(same_bytes(from_device(stream(), mapped.span(buffer).data(), size), latest))
                << size << " bytes";
        }
        glDeleteBuffers(1, &name);
    }
}

TEST_P(Proxies, AreMadeWhenABufferBecomesPersistent) {
    const GlBuffer object{64};
    const Buffer<std::byte> buffer{object.name(), options()};
    ScopedMap(stream(), buffer).unmap();
    glNamedBufferStorage(object.name(), 64, pattern(64).data(),
                         GL_MAP_PERSISTENT_BIT | GL_MAP_READ_BIT);
    const ScopedMap mapped{stream(), buffer};
    EXPECT_TRUE(same_bytes(from_device(stream(), mapped.span(buffer).data(), 64), pattern(64)));
    expect_notice("GL_MAP_PERSISTENT_BIT");
    const Buffer<std::byte> second{object.name(), options()};
    const Buffer<std::byte> third{object.name(), options()};
    EXPECT_TRUE(refuses(Reason::listed_twice, {"two writing owners"},
                        [&] { const ScopedMap both{stream(), second, third}; }));
}

}  // namespace
}  // namespace glcu::test
