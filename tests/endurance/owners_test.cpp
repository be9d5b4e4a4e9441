#include <tuple>

#include <glcu/shared_buffer.hpp>

#include "endurance/endurance.hpp"

namespace glcu::test {
namespace {

/// A buffer and a square texture with the same number of texels, and their owners.
struct Scene {
    Scene(int edge, Options options)
        : gl_buffer{bytes(edge)},
          gl_texture{{.extent = {edge, edge, 1}, .storage = Storage::resizable}},
          buffer{gl_buffer.name(), options},
          texture{gl_texture.name(), options} {}

    static std::size_t texels(int edge) { return texel_count({edge, edge, 1}); }
    static std::size_t bytes(int edge) { return texels(edge) * sizeof(uchar4); }

    void resize(int edge) {
        gl_buffer.resize(bytes(edge));
        texture.reallocate([&] { gl_texture.resize({edge, edge, 1}); });
    }

    /// Copies the buffer through the texture to `shared`, and takes each kind of view.
    void relay(cudaStream_t stream, const ScopedMap& mapped,
               const SharedBuffer<uchar4>& shared) const {
        copy(stream, mapped.span(buffer), mapped.surface(texture));
        copy(stream, mapped.surface(texture), mapped.span(shared));
        std::ignore = mapped.sampler(texture);
    }

    void expect_in_gl(const SharedBuffer<uchar4>& shared, const Bytes& expected, int cycle) const {
        EXPECT_TRUE(same_bytes(gl_buffer.read(), expected)) << "in cycle " << cycle;
        EXPECT_TRUE(same_bytes(gl_texture.read(), expected)) << "in cycle " << cycle;
        EXPECT_TRUE(same_bytes(read_buffer(shared.gl_name()), expected)) << "in cycle " << cycle;
    }

    GlBuffer gl_buffer;
    GlTexture gl_texture;
    Buffer<uchar4> buffer;
    Texture2D<uchar4> texture;
};

// Each map writes a different byte, so one GL read at the end of a round checks every map.
TEST_P(Endurance, Maps) {
    constexpr int edge = 16;
    constexpr int round = 100;
    const Scene scene{edge, options()};
    const SharedBuffer<uchar4> shared{Scene::texels(edge), {.route = exporting_route()}};
    Bytes expected;

    endure(200'000, [&](int cycle) {
        const auto place = static_cast<std::size_t>(cycle % round);
        if (place == 0) {
            expected = pattern(Scene::bytes(edge), static_cast<std::uint32_t>(cycle));
            scene.gl_buffer.upload(expected);
        }
        expected[place] = ~expected[place];
        {
            const ScopedMap mapped{stream(), scene.buffer, scene.texture, shared};
            auto* bytes = reinterpret_cast<std::byte*>(mapped.span(scene.buffer).data());
            EXPECT_TRUE(succeeds(cudaMemsetAsync(
                bytes + place, std::to_integer<int>(expected[place]), 1, stream())));
            scene.relay(stream(), mapped, shared);
        }
        if (place == round - 1) scene.expect_in_gl(shared, expected, cycle);
    });
}

// A SharedBuffer is resized by replacing it, so one exists at all times. It keeps alive the state
// that all owners share.
TEST_P(Endurance, RegisterResizeAndDestroy) {
    const Options exporting{.route = exporting_route()};
    SharedBuffer<uchar4> shared{1, exporting};

    endure(10'000, [&](int cycle) {
        Scene scene{32, options()};
        {
            const ScopedMap mapped{stream(), scene.buffer, scene.texture};
            std::ignore = mapped.surface(scene.texture);
            std::ignore = mapped.sampler(scene.texture);
        }
        const int edge = 15 + (cycle % 5 * 10);
        scene.resize(edge);
        shared = SharedBuffer<uchar4>{Scene::texels(edge), exporting};

        const bool checked = cycle % 11 == 0;
        const Bytes expected =
            pattern(checked ? Scene::bytes(edge) : 0, static_cast<std::uint32_t>(cycle));
        scene.gl_buffer.upload(expected);
        {
            const ScopedMap mapped{stream(), scene.buffer, scene.texture, shared};
            scene.relay(stream(), mapped, shared);
        }
        if (checked) scene.expect_in_gl(shared, expected, cycle);
    });
}

}  // namespace
}  // namespace glcu::test
