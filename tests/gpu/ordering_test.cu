// Checks that GL and CUDA each see the other's finished work. Every test has a control that omits
// the synchronisation and must give wrong data, which shows that the test can detect a race.

#include <array>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <memory>
#include <thread>
#include <vector>

#include <glcu/shared_buffer.hpp>
#include <glcu/swap_chain.hpp>
#include <glcu/uploader.hpp>
#include <glcu/worker.hpp>

#include "common/gl.hpp"
#include "gpu/kernel_fixture.hpp"

namespace glcu::test {
namespace {

class Ordering : public KernelTest {};
INSTANTIATE_TEST_SUITE_P(Routes, Ordering, both_routes(), route_name);

constexpr unsigned threads = 256;

/// Counts the words that are not *value, and sets all to *value + 1.
__global__ void check_and_advance(unsigned* words, const unsigned* value, unsigned* wrong) {
    unsigned& word = words[blockIdx.x * threads + threadIdx.x];
    if (word != *value) atomicAdd(wrong, 1U);
    word = *value + 1;
}

__global__ void add_two(unsigned* value) { *value += 2; }

__global__ void set_words(unsigned* words, unsigned value) {
    words[blockIdx.x * threads + threadIdx.x] = value;
}

__global__ void linger(unsigned microseconds) {
    for (unsigned i = 0; i < microseconds; ++i) __nanosleep(1000);
}

/// Counts, in a GL shader, the words of a buffer that do not have a value.
class GlChecker {
public:
    /// More `passes` keep the shader reading for longer.
    void check(GLuint buffer, size_t words, unsigned value, unsigned passes = 1) const {
        glProgramUniform2ui(program_.name(), 0, value, passes);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, wrong_.name());
        glUseProgram(program_.name());
        glDispatchCompute(static_cast<GLuint>(words / threads), 1, 1);
        glUseProgram(0);
        glMemoryBarrier(GL_ALL_BARRIER_BITS);
    }

    [[nodiscard]] unsigned wrong() const { return from_bytes<unsigned>(wrong_.read()).front(); }

private:
    static constexpr const char* source = R"(#version 450
        layout(local_size_x = 256) in;
        layout(location = 0) uniform uvec2 value_and_passes;
        layout(std430, binding = 0) coherent volatile buffer Words { uint words[]; };
        layout(std430, binding = 1) buffer Count { uint wrong; };
        void main() {
            uint difference = 0;
            for (uint pass = 0; pass < value_and_passes.y; ++pass) {
                difference |= words[gl_GlobalInvocationID.x] ^ value_and_passes.x;
            }
            if (difference != 0) atomicAdd(wrong, 1);
        })";

    demo::gl::Program program_{glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source)};
    GlBuffer wrong_{sizeof(unsigned)};
};

struct WrongWords {
    unsigned in_cuda;
    unsigned in_gl;
};

/// GL writes an even number, and a graph that was captured once checks it and writes the next.
WrongWords ping_pong(const KernelTest& test, size_t words, unsigned rounds, bool ordered) {
    cudaStream_t stream = test.stream();
    const SharedBuffer<unsigned> buffer{words, KernelTest::options()};
    const SharedBuffer<unsigned> shared{1, KernelTest::options()};
    const GlBuffer plain[] = {GlBuffer{4}, GlBuffer{4}};
    const Buffer<const int> read_only{plain[0].name(), KernelTest::options()};
    const Buffer<int> discarded{plain[1].name(), KernelTest::options(Access::write_discard)};
    const GlTexture images[] = {GlTexture{{}}, GlTexture{{}}, GlTexture{{}}};
    const Texture2D<uchar4> texture{images[0].name(), KernelTest::options()};
    const Texture2D<const uchar4> read_only_texture{images[1].name(), KernelTest::options()};
    const Texture2D<uchar4> discarded_texture{images[2].name(),
                                              KernelTest::options(Access::write_discard)};
    EXPECT_EQ(buffer.route(), KernelTest::options().route);
    const GlChecker checker;
    const demo::DeviceArray<unsigned> state{2};  // The value that is expected, and the wrong words.
    cudaMemsetAsync(state.data(), 0, 2 * sizeof(unsigned), stream);

    cudaGraph_t graph = nullptr;
    cudaGraphExec_t step = nullptr;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    add_two<<<1, 1, 0, stream>>>(state.data());
    check_and_advance<<<static_cast<unsigned>(words / threads), threads, 0, stream>>>(
        buffer.data(), state.data(), state.data() + 1);
    EXPECT_TRUE(succeeds(cudaStreamEndCapture(stream, &graph)));
    EXPECT_TRUE(succeeds(cudaGraphInstantiate(&step, graph)));

    for (unsigned value = 2; value <= 2 * rounds; value += 2) {
        glClearNamedBufferData(buffer.gl_name(), GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, &value);
        if (ordered) {
            // When a SharedBuffer is mapped together with a registered resource, that resource
            // alone orders GL and CUDA, whatever its access mode.
            const Resource* const bystanders[] = {&shared,  &read_only,         &discarded,
                                                  &texture, &read_only_texture, &discarded_texture};
            const ScopedMap mapped{stream, buffer, bystanders[value / 2 % 6]};
            cudaGraphLaunch(step, stream);
        } else {
            cudaGraphLaunch(step, stream);
        }
        checker.check(buffer.gl_name(), words, value + 1);
    }
    const WrongWords wrong{from_bytes<unsigned>(test.fetch(state))[1], checker.wrong()};
    cudaGraphExecDestroy(step);
    cudaGraphDestroy(graph);
    return wrong;
}

TEST_P(Ordering, AMapOrdersASharedBufferBothWays) {
    constexpr size_t words = size_t{4} << 20U;
    const WrongWords ordered = ping_pong(*this, words, 240, true);
    EXPECT_EQ(ordered.in_cuda, 0U);
    EXPECT_EQ(ordered.in_gl, 0U);
    const WrongWords control = ping_pong(*this, words, 100, false);
    EXPECT_GT(control.in_cuda, 0U);
    EXPECT_GT(control.in_gl, 0U);
}

TEST_P(Ordering, AGraphCapturedOnceOutlivesThousandsOfMaps) {
    const WrongWords wrong = ping_pong(*this, 4096, 2000, true);
    EXPECT_EQ(wrong.in_cuda, 0U);
    EXPECT_EQ(wrong.in_gl, 0U);
}

struct Traffic {
    unsigned pause_microseconds = 0;  ///< The pause between writing the two halves of a frame.
    unsigned passes = 1;              ///< The shader's passes in each draw.
    bool publish_early = false;       ///< Writes on a stream for which publish() does not wait.
    bool draw_stale = false;          ///< Goes on drawing a frame after latest() has replaced it.
};

/// The words that GL finds wrong in frames that are each filled with their serial number.
unsigned wrong_words(const KernelTest& test, Traffic traffic) {
    constexpr unsigned words = 1U << 16U;
    SwapChain<unsigned> chain{words, {.route = KernelTest::options().route, .producer_device = 0}};
    const GlChecker checker;
    std::atomic<bool> stop = false;
    Worker worker;
    auto producer = worker.submit([&](cudaStream_t own) {
        cudaStream_t stream = traffic.publish_early ? test.stream() : own;
        for (unsigned serial = 1; !stop;) {
            auto frame = chain.try_acquire(own);
            if (!frame) continue;
            unsigned* data = frame->span<0>().data();
            set_words<<<words / 2 / threads, threads, 0, stream>>>(data, serial);
            linger<<<1, 1, 0, stream>>>(traffic.pause_microseconds);
            set_words<<<words / 2 / threads, threads, 0, stream>>>(data + words / 2, serial++);
            frame->publish(words);
            cudaStreamSynchronize(stream);
        }
    });

    std::vector<SwapChain<unsigned>::Latest> shown;
    while (shown.size() < 20 &&
           producer.wait_for(std::chrono::microseconds{200}) == std::future_status::timeout) {
        const auto frame = chain.latest();
        if (!frame || (!shown.empty() && frame->serial == shown.back().serial)) continue;
        shown.push_back(*frame);
        const auto& drawn = traffic.draw_stale ? shown.front() : shown.back();
        checker.check(drawn.gl_name<0>(), words, static_cast<unsigned>(drawn.serial),
                      traffic.passes);
        glFlush();
    }
    const unsigned wrong = checker.wrong();
    stop = true;
    producer.get();
    return wrong;
}

TEST_P(Ordering, NoFrameIsTorn) {
    // The pause is longer than the GPU's time slice, so GL runs in the middle of each frame.
    EXPECT_EQ(wrong_words(*this, {.pause_microseconds = 8000}), 0U);
    EXPECT_GT(wrong_words(*this, {.pause_microseconds = 8000, .publish_early = true}), 0U);
}

TEST_P(Ordering, NoFrameIsOverwrittenUnderASlowDraw) {
    EXPECT_EQ(wrong_words(*this, {.passes = 40000}), 0U);
    EXPECT_GT(wrong_words(*this, {.passes = 40000, .draw_stale = true}), 0U);
}

// The driver has special cases for small buffers, and for buffers that GL itself never writes.
TEST_P(Ordering, EveryFrameOfEverySizeStaysShared) {
    std::vector<SwapChain<unsigned, unsigned>> chains;
    for (const size_t words : {1U << 8U, 1U << 16U, 1U << 18U, 3U << 18U}) {
        chains.emplace_back(words, SwapChainOptions{.route = GetParam()});
    }
    const GlChecker checker;
    for (unsigned value = 1; value <= 250; ++value) {
        for (auto& chain : chains) {
            const auto blocks = static_cast<unsigned>(chain.capacity() / threads);
            // Keeping a frame acquired makes the producer use every frame of the ring.
            const auto skipped = value % 3 == 0 ? chain.try_acquire(stream()) : std::nullopt;
            auto frame = chain.try_acquire(stream());
            ASSERT_TRUE(frame);
            set_words<<<blocks, threads, 0, stream()>>>(frame->span<0>().data(), value);
            set_words<<<blocks, threads, 0, stream()>>>(frame->span<1>().data(), ~value);
            frame->publish(chain.capacity());
            const auto shown = chain.latest();
            checker.check(shown->gl_name<0>(), shown->count, value);
            checker.check(shown->gl_name<1>(), shown->count, ~value);
            ASSERT_EQ(checker.wrong(), 0U)
                << "frame " << value << " of " << chain.capacity() << " words";
        }
    }
}

__global__ void wait_for_flag(const volatile int* flag) {
    for (int i = 0; i < 3'000'000 && *flag == 0; ++i) __nanosleep(1000);
}

enum class Upload { sub_data, mapping, invalidating_mapping };

void upload(const GlBuffer& object, Upload how, const Bytes& bytes) {
    const auto size = static_cast<GLsizeiptr>(bytes.size());
    if (how == Upload::sub_data) {
        glNamedBufferSubData(object.name(), 0, size, bytes.data());
        return;
    }
    const GLbitfield invalidates = how == Upload::mapping ? 0 : GL_MAP_INVALIDATE_BUFFER_BIT;
    std::memcpy(glMapNamedBufferRange(object.name(), 0, size, GL_MAP_WRITE_BIT | invalidates),
                bytes.data(), bytes.size());
    glUnmapNamedBuffer(object.name());
}

/// The host writes a buffer in each of three frames. Behind a slow kernel, CUDA reads the first
/// byte and, if `writes`, overwrites it. How NVIDIA's GL treats the buffer depends on its storage,
/// and on how it was written before it was registered. `share` registers it, and returns a function
/// that runs its argument inside a map.
template <class Share>
int count_overtaken(const KernelTest& test, bool writes, const Share& share) {
    constexpr GLenum immutable = GL_NONE;
    constexpr size_t size = 78'000;
    constexpr std::array uploads{Upload::sub_data, Upload::mapping, Upload::invalidating_mapping};
    const demo::DeviceArray<std::byte> seen{3};
    const auto is_overtaken = [&](GLenum usage, Upload first, Upload later) {
        const GlBuffer object{size_t{0}};
        if (usage != immutable) {
            glNamedBufferData(object.name(), size, nullptr, usage);
        } else {
            const bool is_mapped = first != Upload::sub_data || later != Upload::sub_data;
            const bool is_dynamic = first == Upload::sub_data || later == Upload::sub_data;
            glNamedBufferStorage(
                object.name(), size, nullptr,
                (is_mapped ? GL_MAP_WRITE_BIT : 0) | (is_dynamic ? GL_DYNAMIC_STORAGE_BIT : 0));
        }
        upload(object, first, Bytes(size));
        const auto in_a_map = share(object.name());
        const Bytes values{std::byte{1}, std::byte{2}, std::byte{3}};
        for (size_t frame = 0; frame < values.size(); ++frame) {
            upload(object, later, Bytes(size, values[frame]));
            in_a_map([&](const void* memory) {
                linger<<<1, 1, 0, test.stream()>>>(1000);
                cudaMemcpyAsync(seen.data() + frame, memory, 1, cudaMemcpyDefault, test.stream());
                if (writes) cudaMemsetAsync(const_cast<void*>(memory), 9, 1, test.stream());
            });
        }
        const Bytes last(size, std::byte{4});
        upload(object, later, last);
        return test.fetch(seen) != values || object.read() != last;
    };
    int overtaken = 0;
    for (const GLenum usage : std::initializer_list<GLenum>{
             GL_STATIC_DRAW, GL_DYNAMIC_DRAW, GL_STREAM_DRAW, GL_DYNAMIC_COPY, immutable}) {
        for (const Upload first : uploads) {
            for (const Upload later : uploads) overtaken += is_overtaken(usage, first, later);
        }
    }
    return overtaken;
}

template <class Element>
int count_overtaken_with_owner(const KernelTest& test, Options options) {
    return count_overtaken(test, !std::is_const_v<Element>, [&](GLuint name) {
        return [&, buffer = Buffer<Element>{name, options}](const auto& work) {
            const ScopedMap mapped{test.stream(), buffer};
            work(mapped.span(buffer).data());
        };
    });
}

TEST_P(Ordering, AnUploadAfterTheUnmapFollowsTheKernels) {
    EXPECT_EQ(count_overtaken_with_owner<unsigned>(*this, options()), 0);
    EXPECT_EQ(count_overtaken_with_owner<const unsigned>(*this, options()), 0);
    if (GetParam() != Route::direct) return;

    const int with_raw_calls = count_overtaken(*this, true, [&](GLuint name) {
        cudaGraphicsResource_t handle = nullptr;
        EXPECT_TRUE(succeeds(cudaGraphicsGLRegisterBuffer(&handle, name, 0)));
        const std::shared_ptr<cudaGraphicsResource> owner{handle, cudaGraphicsUnregisterResource};
        return [&, owner](const auto& work) {
            cudaGraphicsResource_t raw = owner.get();
            void* memory = nullptr;
            size_t size = 0;
            cudaGraphicsMapResources(1, &raw, stream());
            cudaGraphicsResourceGetMappedPointer(&memory, &size, raw);
            work(memory);
            cudaGraphicsUnmapResources(1, &raw, stream());
        };
    });
    // A later driver may mend the fault, so this control is only reported.
    std::printf("the raw calls were wrong in %d of 45 trials\n", with_raw_calls);
}

// On the direct route the driver itself waits for running kernels, as it does in every
// registration.
using SharedBuffers = KernelTest;
INSTANTIATE_TEST_SUITE_P(Routes, SharedBuffers, testing::Values(Route::copy), route_name);

TEST_P(SharedBuffers, AreMadeConcurrentlyWithTheUsersStream) {
    int* flag = nullptr;
    ASSERT_TRUE(succeeds(cudaMallocHost(&flag, sizeof(int))));
    *flag = 0;
    const SharedBuffer<int> warm_up{16, options()};  // Loading the driver's memset kernel may wait.
    wait_for_flag<<<1, 1, 0, cudaStreamPerThread>>>(flag);
    const SharedBuffer<int> buffer{1 << 20, options()};
    EXPECT_EQ(cudaStreamQuery(cudaStreamPerThread), cudaErrorNotReady)
        << "it waited for the kernel";
    *flag = 1;
    EXPECT_TRUE(succeeds(cudaStreamSynchronize(cudaStreamPerThread)));
    cudaFreeHost(flag);
    cudaGetLastError();
}

using Uploads = InteropTest;

TEST_F(Uploads, RunConcurrentlyWithAKernel) {
    int* flag = nullptr;
    ASSERT_TRUE(succeeds(cudaMallocHost(&flag, 2 * sizeof(int))));
    flag[0] = flag[1] = 0;
    Uploader<int> uploader{1};
    const demo::Stream side;

    wait_for_flag<<<1, 1, 0, stream()>>>(flag);
    uploader.append(std::vector{42});
    const Span<int> sent = uploader.flush(stream());
    while (flag[1] != 42 && cudaStreamQuery(stream()) == cudaErrorNotReady) {
        cudaMemcpyAsync(&flag[1], sent.data(), sizeof(int), cudaMemcpyDefault, side.get());
        side.synchronize();
    }
    EXPECT_EQ(flag[1], 42);
    EXPECT_EQ(cudaStreamQuery(stream()), cudaErrorNotReady) << "the batch waited for the kernel";
    flag[0] = 1;
    EXPECT_TRUE(succeeds(cudaStreamSynchronize(stream())));
    cudaFreeHost(flag);
    cudaGetLastError();
}

}  // namespace
}  // namespace glcu::test
