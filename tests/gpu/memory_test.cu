// Objects of more than 4 GiB, where 32-bit sizes inside the driver go wrong, and memory that is
// given back when an owner is destroyed away from its context. These need about 20 GiB on the
// device and 10 GiB on the host.

#include <memory>
#include <thread>

#include <glcu/fill.cuh>
#include <glcu/pack.hpp>
#include <glcu/shared_buffer.hpp>
#include <glcu/swap_chain.hpp>

#include "gpu/kernel_fixture.hpp"
#include "support/message_log.hpp"

namespace glcu::test {
namespace {

constexpr size_t gib = size_t{1} << 30U;
constexpr size_t word_count = 9 * gib / 2 / sizeof(unsigned);

__host__ __device__ unsigned word_at(size_t index, unsigned seed) {
    return static_cast<unsigned>((index + 1) * 0x9E3779B97F4A7C15U >> 32U) + seed;
}

__global__ void write_words(Span<unsigned> words, unsigned seed) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < words.size();
         i += gridDim.x * blockDim.x) {
        words[i] = word_at(i, seed);
    }
}

__global__ void count_wrong(Span<const unsigned> words, unsigned seed, unsigned long long* wrong) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < words.size();
         i += gridDim.x * blockDim.x) {
        if (words[i] != word_at(i, seed)) atomicAdd(wrong, 1ULL);
    }
}

struct WordOfTexel {
    int3 extent;
    __device__ unsigned operator()(int3 p) const {
        return word_at((static_cast<size_t>(p.z) * extent.y + p.y) * extent.x + p.x, 1);
    }
};

/// Where each check samples GL's side: the start, either side of 2 and 4 GiB, and the end.
constexpr size_t landmarks[] = {0, gib / 2 - 8, gib / 2, gib - 8, gib, word_count - 8};

class LargeObjects : public KernelTest {
protected:
    void SetUp() override {
        KernelTest::SetUp();
        size_t unused = 0;
        size_t total = 0;
        if (ready() && cudaMemGetInfo(&unused, &total) == cudaSuccess && unused < 24 * gib) {
            GTEST_SKIP() << "this needs 24 GiB of free device memory";
        }
    }

    unsigned long long wrong_words(Span<const unsigned> words, unsigned seed) const {
        const demo::DeviceArray<unsigned long long> wrong{1};
        cudaMemsetAsync(wrong.data(), 0, sizeof(unsigned long long), stream());
        count_wrong<<<4096, 256, 0, stream()>>>(words, seed, wrong.data());
        return from_bytes<unsigned long long>(fetch(wrong)).front();
    }

    static void expect_gl_sees(GLuint buffer, unsigned seed) {
        const GlBuffer window{32};
        for (const size_t first : landmarks) {
            glCopyNamedBufferSubData(buffer, window.name(), static_cast<GLintptr>(first * 4), 0,
                                     32);
            EXPECT_EQ(from_bytes<unsigned>(window.read()).back(), word_at(first + 7, seed))
                << "word " << first;
        }
    }

    /// One owner writes the buffer, and a second one, which shares nothing with the first, reads it
    /// back.
    void expect_round_trip(GLbitfield flags) {
        GLuint name = 0;
        glCreateBuffers(1, &name);
        glNamedBufferStorage(name, word_count * 4, nullptr, flags);
        {
            const Buffer<unsigned> writer{name, options(Access::write_discard)};
            const ScopedMap mapped{stream(), writer};
            write_words<<<4096, 256, 0, stream()>>>(mapped.span(writer), 1);
        }
        expect_gl_sees(name, 1);
        {
            const Buffer<const unsigned> reader{name, options()};
            const ScopedMap mapped{stream(), reader};
            EXPECT_EQ(wrong_words(mapped.span(reader), 1), 0U);
        }
        glDeleteBuffers(1, &name);
    }

    /// The same for a texture of `extent` words.
    template <template <class> class Owner>
    void expect_round_trip(GLuint name, int3 extent) {
        {
            const Owner<unsigned> writer{name, options(Access::write_discard)};
            const ScopedMap mapped{stream(), writer};
            fill(stream(), mapped.surface(writer), WordOfTexel{extent});
        }
        for (const int z : {0, extent.z / 2, extent.z - 1}) {
            unsigned texel = 0;
            glGetTextureSubImage(name, 0, extent.x - 1, extent.y - 1, z, 1, 1, 1, GL_RED_INTEGER,
                                 GL_UNSIGNED_INT, 4, &texel);
            EXPECT_EQ(texel, word_at(texel_count({extent.x, extent.y, z + 1}) - 1, 1))
                << "slice " << z;
        }
        const Owner<const unsigned> reader{name, options()};
        const demo::DeviceArray<unsigned> words{texel_count(extent)};
        const ScopedMap mapped{stream(), reader};
        copy(stream(), mapped.surface(reader), Span{words.data(), words.size()});
        EXPECT_EQ(wrong_words({words.data(), words.size()}, 1), 0U);
    }

    MessageLog messages_;
};
INSTANTIATE_TEST_SUITE_P(Routes, LargeObjects, both_routes(), route_name);

TEST_P(LargeObjects, BuffersArriveWhole) { expect_round_trip(0); }

TEST_P(LargeObjects, PersistentBuffersArriveWhole) {
    expect_round_trip(GL_MAP_PERSISTENT_BIT | GL_MAP_WRITE_BIT);
}

TEST_P(LargeObjects, VolumesArriveWhole) {
    const GlTexture object{{GL_TEXTURE_3D, GL_R32UI, {1024, 1024, 1152}}};
    expect_round_trip<Texture3D>(object.name(), object.extent());
}

TEST_P(LargeObjects, ViewsArriveWhole) {
    const GlTexture parent{{GL_TEXTURE_2D_ARRAY, GL_R32UI, {4096, 4096, 73}}};
    GLuint view = 0;
    glGenTextures(1, &view);
    glTextureView(view, GL_TEXTURE_2D_ARRAY, parent.name(), GL_R32UI, 0, 1, 1, 72);
    expect_round_trip<Texture2DArray>(view, {4096, 4096, 72});
    glDeleteTextures(1, &view);
}

TEST_P(LargeObjects, SwapChainFramesArriveWhole) {
    SwapChain<unsigned> chain{word_count, {.route = GetParam(), .frames = 2}};
    auto frame = chain.try_acquire(stream());
    write_words<<<4096, 256, 0, stream()>>>(frame->span<0>(), 2);
    frame->publish(word_count);
    expect_gl_sees(chain.latest()->gl_name<0>(), 2);
}

TEST_P(LargeObjects, TakeAPackAtAnyOffset) {
    constexpr size_t texels = 512 * 512;
    const SharedBuffer<unsigned> buffer{word_count, options()};
    const size_t offsets[] = {0, gib / 2 - texels / 2, gib / 2 + texels, gib - texels / 2,
                              word_count - texels};
    for (unsigned seed = 0; const size_t offset : offsets) {
        std::vector<unsigned> words(texels);
        for (size_t i = 0; i < texels; ++i) words[i] = word_at(i, seed);
        const GlTexture texture{{GL_TEXTURE_2D, GL_R32UI, {512, 512, 1}}};
        texture.upload(to_bytes(words));
        EXPECT_EQ(pack(texture.name(), buffer, offset), texels);
        ++seed;
    }
    const ScopedMap mapped{stream(), buffer};
    for (unsigned seed = 0; const size_t offset : offsets) {
        EXPECT_EQ(wrong_words(mapped.span(buffer).subspan(offset, texels), seed++), 0U)
            << "offset " << offset;
    }
}

using TaskLoops = KernelTest;
INSTANTIATE_TEST_SUITE_P(Routes, TaskLoops, both_routes(), route_name);

// Each task makes a context of its own. Its owners are destroyed only after the next task has
// begun, either under that task's context or on a thread that has none.
TEST_P(TaskLoops, GiveTheirMemoryBack) {
    constexpr size_t bytes = size_t{64} << 20U;
    MessageLog messages;
    std::vector<std::unique_ptr<Resource>> leftovers;
    size_t free_after_warm_up = 0;
    size_t free_now = 0;
    for (int task = 0; task < 14; ++task) {
        const demo::EglContext context{{.cuda_device = 0}};
        if (task % 2 == 0) std::thread{[&] { leftovers.clear(); }}.join();
        leftovers.clear();
        leftovers.push_back(std::make_unique<Buffer<int>>(GlBuffer{bytes}.release(), options()));
        leftovers.push_back(std::make_unique<AnyTexture>(
            GlTexture{{.extent = {4096, 4096, 1}}}.release(), options()));
        leftovers.push_back(std::make_unique<SharedBuffer<char>>(bytes, options()));
        ScopedMap(stream(), leftovers).unmap();
        glFinish();
        size_t total = 0;
        ASSERT_TRUE(succeeds(cudaMemGetInfo(&free_now, &total)));
        if (task == 3) free_after_warm_up = free_now;
    }
    EXPECT_LT(static_cast<double>(free_after_warm_up) - static_cast<double>(free_now), bytes);
    gl_context().make_current();
    leftovers.clear();
    EXPECT_EQ(messages.take(), std::vector<std::string>{});
}

}  // namespace
}  // namespace glcu::test
