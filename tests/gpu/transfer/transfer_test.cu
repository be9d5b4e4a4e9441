// Whole transfers on the GPU. GL uploads and reads back every texture, and the expected values come
// from the reference.

#include <array>
#include <optional>

#include <glcu/transfer.cuh>

#include "gpu/kernel_fixture.hpp"
#include "unit/transfer/reference.hpp"

namespace glcu::test {
namespace {

GLenum gl_format_of(const HostImage& image) {
    static constexpr GLenum formats[][3]{
        {GL_R8UI, GL_RG8UI, GL_RGBA8UI},    {GL_R16UI, GL_RG16UI, GL_RGBA16UI},
        {GL_R32UI, GL_RG32UI, GL_RGBA32UI}, {GL_R8I, GL_RG8I, GL_RGBA8I},
        {GL_R16I, GL_RG16I, GL_RGBA16I},    {GL_R32I, GL_RG32I, GL_RGBA32I},
        {GL_R16F, GL_RG16F, GL_RGBA16F},    {},
        {GL_R32F, GL_RG32F, GL_RGBA32F}};
    static constexpr GLenum normalised[][3]{{GL_R8, GL_RG8, GL_RGBA8},
                                            {GL_R16, GL_RG16, GL_RGBA16}};
    const bool is_normalised = image.type <= ElementType::uint16 && !image.integer_format;
    return (is_normalised ? normalised : formats)[static_cast<int>(image.type)][image.channels / 2];
}

GLenum gl_target_of(Holder holder) {
    if (holder == Holder::flat) return GL_TEXTURE_2D;
    if (holder == Holder::volume) return GL_TEXTURE_3D;
    return holder == Holder::cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D_ARRAY;
}

class Transfer : public KernelTest {
public:
    template <class T>
    void upload(T* to, const Bytes& bytes) const {
        ASSERT_TRUE(
            succeeds(cudaMemcpyAsync(to, bytes.data(), bytes.size(), cudaMemcpyDefault, stream())));
    }

    /// A copy of a HostImage on the GPU.
    struct Side {
        const HostImage& image;
        std::optional<demo::DeviceArray<std::byte>> memory;
        std::optional<GlTexture> texture;
        std::optional<AnyTexture> owner;

        Side(const Transfer& test, const HostImage& host) : image{host} {
            if (!image.is_surface()) {
                test.upload(memory.emplace(image.bytes.size()).data(), image.bytes);
                return;
            }
            texture.emplace(
                ImageSpec{gl_target_of(image.holder), gl_format_of(image), image.whole});
            texture->upload(image.bytes);
            owner.emplace(texture->name(), options());
        }

        [[nodiscard]] AnySurface surface(const ScopedMap& mapped) const {
            return image.holder == Holder::one_layer ? mapped.layer(*owner, image.offset.z)
                                                     : mapped.surface(*owner);
        }
    };

    [[nodiscard]] Bytes run(const TransferCase& job) const {
        const Side from{*this, job.from};
        const Side to{*this, job.to};
        std::vector<const Resource*> owners;
        for (const Side* side : {&from, &to}) {
            if (side->owner) owners.push_back(&*side->owner);
        }
        ScopedMap mapped{stream(), owners};
        const auto pixels = [&](const Side& side) {
            return side.image.pixels(side.memory->data(), job.extent);
        };
        const auto from_memory = [&](const auto& source) {
            if (to.owner) {
                transfer(stream(), source, to.surface(mapped), job.to.region(job.extent),
                         job.options);
            } else {
                transfer(stream(), source, pixels(to), job.options);
            }
        };
        if (job.from.holder == Holder::video) {
            from_memory(job.from.frame(from.memory->data()));
        } else if (!from.owner) {
            from_memory(pixels(from));
        } else if (to.owner) {
            transfer(stream(), from.surface(mapped), job.from.region(job.extent),
                     to.surface(mapped), job.to.region(job.extent).offset, job.options);
        } else {
            transfer(stream(), from.surface(mapped), pixels(to), job.from.region(job.extent),
                     job.options);
        }
        mapped.unmap();
        return to.owner ? to.texture->read() : fetch(*to.memory);
    }
};

TEST_P(Transfer, AnyTypeLayoutRegionAndOptionMatchesTheReference) {
    const unsigned cases = GetParam() == Route::direct ? 1500 : 150;
    int failures = 0;
    for (unsigned seed = 0; seed < cases && failures < 10; ++seed) {
        const TransferCase job = random_case(seed);
        const std::string error = first_error(job, run(job));
        EXPECT_EQ(error, "") << "seed " << seed;
        failures += error.empty() ? 0 : 1;
    }
}

TEST_P(Transfer, TypedSurfacesAgreeWithTheConversionsOfGl) {
    const int3 extent{301, 67, 1};
    const size_t count = texel_count(extent) * 3;
    // Multiples of 1/1020 that are no ties, from below 0 to above 1.
    std::vector<float> values(count);
    for (size_t i = 0; i < count; ++i) {
        const auto step = static_cast<float>(i * 37 % 300) - 20;
        values[i] = (step + (i % 2 == 0 ? 0.25F : -0.25F)) / 255;
    }
    const GlTexture by_gl{{GL_TEXTURE_2D, GL_RGBA8, extent}};
    glTextureSubImage2D(by_gl.name(), 0, 0, 0, extent.x, extent.y, GL_BGR, GL_FLOAT, values.data());

    const GlTexture texture{{GL_TEXTURE_2D, GL_RGBA8, extent}};
    const Texture2D<uchar4> frame{texture.name(), options()};
    const demo::DeviceArray<float> memory{count};
    const Pixels<float> pixels = interleaved(memory.data(), extent, 3);
    upload(memory.data(), to_bytes(values));
    {
        const ScopedMap mapped{stream(), frame};
        transfer(stream(), Pixels<const float>(pixels), mapped.surface(frame),
                 {.source_order = ChannelOrder::bgra});
        transfer(stream(), Surface2D<const uchar4>{mapped.surface(frame)}, pixels.flipped());
    }
    EXPECT_TRUE(same_bytes(texture.read(), by_gl.read()));

    glGetTextureImage(by_gl.name(), 0, GL_RGB, GL_FLOAT, static_cast<GLsizei>(count * 4),
                      values.data());
    const auto flipped = from_bytes<float>(fetch(memory));
    const size_t row = static_cast<size_t>(extent.x) * 3;
    for (size_t i = 0; i < count; ++i)
        ASSERT_FLOAT_EQ(flipped[count - (i / row + 1) * row + i % row], values[i]) << i;
}

// Planes, slices and rows lie more than 4 GiB apart in turn, in both kernels and both directions.
TEST_P(Transfer, ReachesBeyondFourGibibytes) {
    constexpr std::ptrdiff_t far = (std::ptrdiff_t{1} << 32) + 12345;
    size_t free_bytes = 0;
    size_t total_bytes = 0;
    ASSERT_TRUE(succeeds(cudaMemGetInfo(&free_bytes, &total_bytes)));
    if (free_bytes < size_t{5} << 30U) GTEST_SKIP() << "this needs 5 GiB of free GPU memory";
    constexpr size_t end_bytes = 4096;
    const demo::DeviceArray<unsigned char> memory{far + end_bytes};
    const int3 extent{99, 2, 2};
    const Bytes ends[]{pattern(end_bytes, 1), pattern(end_bytes, 2)};
    const GlTexture texture{{GL_TEXTURE_3D, GL_RGBA8, extent}};
    const Texture3D<uchar4> volume{texture.name(), options()};

    for (const Strides& strides : {Strides{1, 300, 600, far}, Strides{1, 300, far, 600},
                                   Strides{1, far, 300, 600}, Strides{3, far, 300, 600}}) {
        const Pixels<unsigned char> pixels{memory.data(), extent, 2, strides};
        upload(memory.data(), ends[0]);
        upload(memory.data() + far, ends[1]);
        {
            const ScopedMap mapped{stream(), volume};
            transfer(stream(), pixels, mapped.surface(volume));
            transfer(stream(), mapped.surface(volume), pixels.flipped());
        }
        Bytes after[]{Bytes(end_bytes), Bytes(end_bytes)};
        ASSERT_TRUE(succeeds(cudaStreamSynchronize(stream())));
        for (const int end : {0, 1}) {
            ASSERT_TRUE(succeeds(cudaMemcpy(after[end].data(), memory.data() + end * far, end_bytes,
                                            cudaMemcpyDefault)));
        }
        const Bytes texels = texture.read();
        for (int i = 0; i < extent.x * 8; ++i) {
            const int x = i / 2 % extent.x;
            const int y = i / 2 / extent.x % 2;
            const int z = i / 4 / extent.x;
            const auto byte_in = [&](const Bytes(&parts)[2], int row) {
                const std::ptrdiff_t at =
                    x * strides.x + row * strides.y + z * strides.z + i % 2 * strides.channel;
                return parts[at / far][at % far];
            };
            ASSERT_EQ(texels[i / 2 * 4 + i % 2], byte_in(ends, y)) << i;
            ASSERT_EQ(byte_in(after, 1 - y), byte_in(ends, y)) << i;
        }
    }
}

TEST_P(Transfer, PixelsMayHaveMoreRowsOrSlicesThanAGrid) {
    constexpr int count = 1'100'000;
    const demo::DeviceArray<unsigned char> from{count};
    const demo::DeviceArray<unsigned char> to{count};
    for (const int3 extent : {int3{1, count, 1}, int3{1, 1, count}}) {
        const Bytes bytes = pattern(count, static_cast<unsigned>(extent.y));
        upload(from.data(), bytes);
        transfer(stream(), planar(from.data(), extent, 1), planar(to.data(), extent, 1));
        EXPECT_TRUE(same_bytes(fetch(to), bytes));
    }
}

TEST_P(Transfer, RefusesBeforeItWrites) {
    const int3 extent{8, 4, 1};
    const GlTexture texture{{GL_TEXTURE_2D, GL_RGBA8, extent}};
    const Bytes before = pattern(texture.size_bytes());
    texture.upload(before);
    const demo::DeviceArray<float> memory{96};
    const Pixels<float> pixels = planar(memory.data(), extent, 3);
    std::array<float, 96> host{};
    void* page_locked = nullptr;
    ASSERT_TRUE(succeeds(cudaMallocHost(&page_locked, sizeof host)));
    {
        const AnyTexture frame{texture.name(), options()};
        const ScopedMap mapped{stream(), frame};
        const AnySurface surface = mapped.surface(frame);
        for (float* pointer : {host.data(), static_cast<float*>(page_locked)}) {
            EXPECT_TRUE(refuses(Reason::host_pointer, {"source", "host pointer"},
                                [&] { transfer(stream(), planar(pointer, extent, 3), surface); }));
            EXPECT_TRUE(refuses(Reason::host_pointer, {"destination", "host pointer"}, [&] {
                transfer(stream(), surface, planar(pointer, extent, 3).flipped());
            }));
        }
        EXPECT_TRUE(refuses(Reason::host_pointer, {"source"}, [&] {
            transfer(stream(), nv12(memory.data(), host.data(), 8, {8, 4}), surface);
        }));
        EXPECT_TRUE(refuses(Reason::out_of_range, {"strides count elements"}, [&] {
            transfer(stream(), Pixels<float>{memory.data(), extent, 3, {1, 8, 0, -(1LL << 44)}},
                     surface);
        }));
        EXPECT_TRUE(refuses(Reason::size_mismatch, {"8x4x1", "4x4x1"},
                            [&] { transfer(stream(), pixels, surface, Region{{4, 0}}); }));
    }
    {
        const AnyTexture frame{texture.name(), options(Access::read_only)};
        const ScopedMap mapped{stream(), frame};
        EXPECT_TRUE(refuses(Reason::invalid_argument, {"read-only"},
                            [&] { transfer(stream(), pixels, mapped.surface(frame)); }));
    }
    EXPECT_TRUE(same_bytes(texture.read(), before));
    EXPECT_TRUE(succeeds(cudaFreeHost(page_locked)));
}

TEST_P(Transfer, TakesManagedMemoryAndCanBeCaptured) {
    const int3 extent{33, 5, 1};
    const GlTexture texture{{GL_TEXTURE_2D, GL_SRGB8_ALPHA8, extent}};
    const Bytes bytes = pattern(texture.size_bytes());
    unsigned char* managed = nullptr;
    ASSERT_TRUE(succeeds(cudaMallocManaged(&managed, bytes.size())));
    upload(managed, bytes);
    const Texture2D<uchar4> frame{texture.name(), options()};
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t executable = nullptr;
    {
        const ScopedMap mapped{stream(), frame};
        const Surface2D<uchar4> surface = mapped.surface(frame);
        ASSERT_TRUE(succeeds(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeGlobal)));
        transfer(stream(), interleaved(managed, extent, 4), surface);
        ASSERT_TRUE(succeeds(cudaStreamEndCapture(stream(), &graph)));
        size_t nodes = 0;
        EXPECT_TRUE(succeeds(cudaGraphGetNodes(graph, nullptr, &nodes)));
        EXPECT_EQ(nodes, 1U);
        ASSERT_TRUE(succeeds(cudaGraphInstantiate(&executable, graph)));
        EXPECT_TRUE(succeeds(cudaGraphLaunch(executable, stream())));
    }
    EXPECT_TRUE(same_bytes(texture.read(), bytes)) << "an sRGB format takes bytes as they are";
    EXPECT_TRUE(succeeds(cudaGraphExecDestroy(executable)));
    EXPECT_TRUE(succeeds(cudaGraphDestroy(graph)));
    EXPECT_TRUE(succeeds(cudaFree(managed)));
}

INSTANTIATE_TEST_SUITE_P(Routes, Transfer, both_routes(), route_name);

}  // namespace
}  // namespace glcu::test
