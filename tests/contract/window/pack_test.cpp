// pack() from real GLX windows. CUDA shares memory with only one of EGL and GLX in a process, so
// these tests are a program of their own, which makes no EGL context.

#include <glcu/pack.hpp>

#include <cstdlib>
#include <vector>

#include "contract/contract_test.hpp"
#include "contract/window/glx_window.hpp"
#include "unit/viewer/screen.hpp"

namespace glcu::test {
namespace {

class GlxPack : public InteropTest {
protected:
    void SetUp() override {
        // InteropTest makes an EGL context if there is a device, so it is only used to report that
        // there is none.
        int devices = 0;
        if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
            InteropTest::SetUp();
            return;
        }
        // Xvfb would choose Mesa. libglvnd ignores this where NVIDIA's driver is not installed.
        setenv("__GLX_VENDOR_LIBRARY_NAME", "nvidia", 0);
        static const VirtualScreen screen;
    }

    /// Fills the window, and marks a box near its bottom left corner in colour and in depth.
    static void draw(int2 size, unsigned char red) {
        const auto clear = [](float4 colour, double depth) {
            glClearColor(colour.x, colour.y, colour.z, colour.w);
            glClearDepth(depth);
            glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        };
        glViewport(0, 0, size.x, size.y);
        clear({static_cast<float>(red) / 255, 0.4F, 0.6F, 1}, 0.75);
        glEnable(GL_SCISSOR_TEST);
        glScissor(3, 2, 9, 5);
        clear({0, 1, 0, 1}, 0.125);
        glDisable(GL_SCISSOR_TEST);
        glViewport(1, 1, 2, 2);  // The window's size must not come from the viewport.
    }

    /// What `draw` leaves, with the bottom row first.
    template <class T>
    static std::vector<T> drawn(int2 size, T background, T box) {
        std::vector<T> pixels;
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                pixels.push_back(x >= 3 && x < 12 && y >= 2 && y < 7 ? box : background);
            }
        }
        return pixels;
    }

    /// Packs the window into a buffer with room to spare, and returns what CUDA finds there.
    template <class T>
    static Bytes packed(Attachment attachment) {
        const GlBuffer storage{sizeof(T) * 200 * 200};
        Buffer<T> buffer{storage.name(), {.route = Route::direct}};
        const std::size_t count = pack(Framebuffer{0, attachment}, buffer);
        const ScopedMap mapped{cudaStreamPerThread, buffer};
        return from_device(cudaStreamPerThread, mapped.span(buffer).data(), count * sizeof(T));
    }

    static void expect_colours(int2 size, unsigned char red) {
        const auto expected = drawn(size, uchar4{red, 102, 153, 255}, uchar4{0, 255, 0, 255});
        EXPECT_TRUE(same_bytes(packed<uchar4>(Attachment::color0), to_bytes(expected)));
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    }

    static void expect_depths(int2 size) {
        const auto expected = drawn(size, 0.75F, 0.125F);
        const auto depths = from_bytes<float>(packed<float>(Attachment::depth));
        ASSERT_EQ(depths.size(), expected.size());
        for (std::size_t i = 0; i < depths.size(); ++i) {
            ASSERT_NEAR(depths[i], expected[i], 2e-7) << "pixel " << i;
        }
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    }

    static void expect_what_was_drawn(const GlxWindow::Config& config) {
        const GlxWindow window{config};
        draw(config.size, 51);
        expect_colours(config.size, 51);
        expect_depths(config.size);
    }
};

TEST_F(GlxPack, ReadsAGlxWindow) { expect_what_was_drawn({}); }

TEST_F(GlxPack, ReadsAPlainXWindow) { expect_what_was_drawn({.glx_drawable = false}); }

TEST_F(GlxPack, ReadsASingleBufferedWindow) { expect_what_was_drawn({.double_buffered = false}); }

TEST_F(GlxPack, ResolvesAMultisampledWindow) { expect_what_was_drawn({.samples = 4}); }

TEST_F(GlxPack, ReadsTheBackBufferAndKeepsTheReadBuffer) {
    constexpr int2 size{37, 21};
    const GlxWindow window{{.size = size}};
    draw(size, 51);
    window.swap_buffers();
    draw(size, 204);
    glReadBuffer(GL_FRONT);
    expect_colours(size, 204);
    GLint read_buffer = 0;
    glGetIntegerv(GL_READ_BUFFER, &read_buffer);
    EXPECT_EQ(read_buffer, GL_FRONT);
}

TEST_F(GlxPack, FollowsTheSizeOfTheWindow) {
    for (const bool glx_drawable : {true, false}) {
        const GlxWindow window{{.glx_drawable = glx_drawable}};
        for (const int2 size : {int2{37, 21}, int2{150, 99}, int2{13, 170}}) {
            SCOPED_TRACE(testing::Message{} << size.x << 'x' << size.y << ", " << glx_drawable);
            window.resize(size);
            window.swap_buffers();
            draw(size, 51);
            expect_colours(size, 51);
            expect_depths(size);
        }
    }
}

TEST_F(GlxPack, RefusesTheDepthOfAWindowThatHasNone) {
    const GlxWindow window{{.depth = false}};
    EXPECT_TRUE(refuses(Reason::no_storage, {"depth", "the window has no such buffer"},
                        [] { packed<float>(Attachment::depth); }));
}

}  // namespace
}  // namespace glcu::test
