// Compares a round trip from CUDA to GL and back, with trivial work, against the raw calls.

#include <array>
#include <string>
#include <vector>

#include <glcu/glcu.hpp>
#include <glcu/shared_buffer.hpp>

#include "benchmarks/comparison.hpp"
#include "benchmarks/hashed.cuh"
#include "benchmarks/rows.hpp"
#include "common/cuda.hpp"
#include "contract/allocations.hpp"
#include "support/gl_objects.hpp"

namespace bench {
namespace {

using glcu::test::GlBuffer;
using glcu::test::GlTexture;
using glcu::test::Storage;

constexpr size_t words = 4096;
constexpr int timed_frames = 40;

/// Runs frames in which CUDA writes a buffer and GL then copies it, and keeps their host times.
class FrameLoop {
public:
    /// `hand_off(seed)` maps, writes `source` with launch_linear and unmaps.
    FrameLoop(GLuint source, std::function<void(unsigned)> hand_off)
        : source_{source}, hand_off_{std::move(hand_off)} {}

    Contender contender(std::string name) {
        return {std::move(name), [this] { return sample(); }};
    }

    [[nodiscard]] double host_seconds() const { return quantile(host_seconds_, 0.5); }

private:
    double sample() {
        const double seconds = on_host([this] {
            for (int frame = 0; frame < timed_frames; ++frame) {
                host_seconds_.push_back(on_host([this] { hand_off_(++seed_); }));
                glCopyNamedBufferSubData(source_, seen_.name(), 0, 0, words * sizeof(uint4));
            }
            glFinish();
        });
        Row::verify(Hashed<uint4>{seed_}.matches(seen_.read()), "what GL copied");
        return seconds / timed_frames;
    }

    GLuint source_;
    std::function<void(unsigned)> hand_off_;
    GlBuffer seen_{words * sizeof(uint4)};
    std::vector<double> host_seconds_;
    unsigned seed_ = 0;
};

/// The baseline: resources that are registered with the raw calls.
class RawResources {
public:
    RawResources() = default;
    RawResources(const RawResources&) = delete;
    RawResources& operator=(const RawResources&) = delete;
    ~RawResources() {
        for (cudaGraphicsResource_t handle : handles_) cudaGraphicsUnregisterResource(handle);
    }

    void add(const GlBuffer& buffer) {
        demo::check(cudaGraphicsGLRegisterBuffer(&handles_.emplace_back(), buffer.name(), 0),
                    "register");
        ++buffers_;
    }

    /// Call this after adding the buffers.
    void add(const GlTexture& texture) {
        demo::check(
            cudaGraphicsGLRegisterImage(&handles_.emplace_back(), texture.name(), GL_TEXTURE_3D,
                                        cudaGraphicsRegisterFlagsSurfaceLoadStore),
            "register");
    }

    /// Maps `batch` resources per call, fetches each pointer or array, writes the first resource
    /// and unmaps.
    void hand_off(cudaStream_t stream, size_t batch, unsigned seed) {
        const auto count = static_cast<int>(batch);
        for (size_t i = 0; i < handles_.size(); i += batch)
            cudaGraphicsMapResources(count, &handles_[i], stream);
        void* first = nullptr;
        for (size_t i = handles_.size(); i-- > 0;) {
            size_t bytes = 0;
            cudaArray_t array = nullptr;
            if (i < buffers_) {
                cudaGraphicsResourceGetMappedPointer(&first, &bytes, handles_[i]);
            } else {
                cudaGraphicsSubResourceGetMappedArray(&array, handles_[i], 0, 0);
            }
        }
        launch_linear(stream, static_cast<uint4*>(first), words, seed);
        for (size_t i = 0; i < handles_.size(); i += batch)
            cudaGraphicsUnmapResources(count, &handles_[i], stream);
    }

private:
    std::vector<cudaGraphicsResource_t> handles_;
    size_t buffers_ = 0;
};

std::vector<GlBuffer> make_buffers(size_t count, Storage storage = Storage::resizable) {
    std::vector<GlBuffer> buffers;
    buffers.reserve(count);
    for (size_t i = 0; i < count; ++i) buffers.emplace_back(words * sizeof(uint4), storage);
    return buffers;
}

void buffer_and_volume_row(Row& row) {
    cudaStream_t stream = row.stream();
    const std::vector<GlBuffer> buffers = make_buffers(2);
    const glcu::test::ImageSpec spec{GL_TEXTURE_3D, GL_R32F, {64, 64, 64}};
    const std::array textures{GlTexture{spec}, GlTexture{spec}};

    const glcu::Buffer<uint4> buffer{buffers[0].name(), {.route = glcu::Route::direct}};
    const glcu::Texture3D<float> volume{textures[0].name(), {.route = glcu::Route::direct}};
    size_t warm_allocations = 0;
    FrameLoop ours{buffer.gl_name(), [&](unsigned seed) {
                       const size_t before = glcu::test::allocations_on_this_thread();
                       {
                           const glcu::ScopedMap mapped{stream, buffer, volume};
                           static_cast<void>(mapped.surface(volume));
                           launch_linear(stream, mapped.span(buffer).data(), words, seed);
                       }
                       if (seed > timed_frames)
                           warm_allocations += glcu::test::allocations_on_this_thread() - before;
                   }};
    RawResources resources;
    resources.add(buffers[1]);
    resources.add(textures[1]);
    FrameLoop raw{buffers[1].name(), [&](unsigned seed) { resources.hand_off(stream, 2, seed); }};

    const auto seconds = row.time({ours.contender("glcu"), raw.contender("raw")});
    row.report({"x raw", seconds[0] / seconds[1], Bound::at_most, 1.02});
    row.report(
        {"heap allocations once warm", static_cast<double>(warm_allocations), Bound::at_most, 0});
    row.report({"us on the host", 1e6 * ours.host_seconds()});
    row.report(
        {"us more than raw", 1e6 * (ours.host_seconds() - raw.host_seconds()), Bound::at_most, 2});
}

/// Buffers with their owners, and a frame that maps them all.
struct OwnedBuffers {
    OwnedBuffers(cudaStream_t stream, size_t count, Storage storage, glcu::Route route)
        : buffers{make_buffers(count, storage)},
          loop{buffers[0].name(), [this, stream](unsigned seed) {
                   const glcu::ScopedMap mapped{stream, owners};
                   launch_linear(stream, mapped.span(owners[0]).data(), words, seed);
               }} {
        for (const GlBuffer& buffer : buffers)
            owners.emplace_back(buffer.name(), glcu::Options{.route = route});
    }

    std::vector<GlBuffer> buffers;
    std::vector<glcu::Buffer<uint4>> owners;
    FrameLoop loop;
};

void registered_row(Row& row, size_t count) {
    cudaStream_t stream = row.stream();
    OwnedBuffers ours{stream, count, Storage::resizable, glcu::Route::direct};
    OwnedBuffers immutable{stream, count, Storage::immutable, glcu::Route::direct};

    const std::vector<GlBuffer> raw_buffers = make_buffers(count);
    RawResources resources;
    for (const GlBuffer& buffer : raw_buffers) resources.add(buffer);
    FrameLoop batched{raw_buffers[0].name(),
                      [&](unsigned seed) { resources.hand_off(stream, count, seed); }};
    FrameLoop singly{raw_buffers[0].name(),
                     [&](unsigned seed) { resources.hand_off(stream, 1, seed); }};

    const auto seconds =
        row.time({ours.loop.contender("glcu"), batched.contender("raw batched"),
                  singly.contender("raw one by one"), immutable.loop.contender("glcu, immutable")});
    row.report({"x batched", seconds[0] / seconds[1], Bound::at_most, 1.03});
    row.report({"x batched if immutable", seconds[3] / seconds[1], Bound::at_most, 1.03});
}

/// The cost of each owner on the copy route must not grow with their number.
void many_copies_row(Row& row) {
    const auto per_owner = [&](const char* name, OwnedBuffers& buffers) {
        return Contender{name, [&] {
                             const double seconds = on_host([&] {
                                 glcu::ScopedMap{row.stream(), buffers.owners}.unmap();
                                 glFinish();
                             });
                             return seconds / static_cast<double>(buffers.owners.size());
                         }};
    };
    OwnedBuffers many{row.stream(), 5000, Storage::immutable, glcu::Route::copy};
    OwnedBuffers few{row.stream(), 100, Storage::immutable, glcu::Route::copy};
    const auto seconds =
        row.time({per_owner("each of 5,000", many), per_owner("each of 100", few)});
    row.report({"x each of 100", seconds[0] / seconds[1], Bound::at_most, 1.5});
}

void shared_row(Row& row, size_t count) {
    cudaStream_t stream = row.stream();
    std::vector<glcu::SharedBuffer<uint4>> buffers;
    buffers.reserve(count);
    for (size_t i = 0; i < count; ++i)
        buffers.emplace_back(words, glcu::Options{.route = glcu::Route::direct});
    const auto loop_over = [&](size_t mapped_count) {
        return FrameLoop{buffers[0].gl_name(), [&buffers, stream, mapped_count](unsigned seed) {
                             const glcu::ScopedMap mapped{stream,
                                                          glcu::Span{buffers.data(), mapped_count}};
                             launch_linear(stream, buffers[0].data(), words, seed);
                         }};
    };
    FrameLoop all = loop_over(count);
    FrameLoop one = loop_over(1);
    const auto seconds = row.time({all.contender("glcu"), one.contender("one buffer")});
    row.report({"x one", seconds[0] / seconds[1], Bound::at_most, 1.05});
}

}  // namespace

void add_hand_off_rows() {
    add_row("hand-off/buffer and volume", 31, buffer_and_volume_row);
    add_row("hand-off/copy route/5000", 5, many_copies_row);
    for (const size_t count : {8, 32, 128}) {
        add_row("hand-off/registered/" + std::to_string(count), 21,
                [count](Row& row) { registered_row(row, count); });
        add_row("hand-off/shared/" + std::to_string(count), 21,
                [count](Row& row) { shared_row(row, count); });
    }
}

}  // namespace bench
