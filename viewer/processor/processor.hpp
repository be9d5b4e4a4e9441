#pragma once

#include "viewer/base/size.hpp"
#include "viewer/gl/painter.hpp"
#include "viewer/jobs/job.hpp"
#include "viewer/volume/appearance.hpp"

#include <glcu/texture.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <variant>

namespace glcu::viewer {

/// Memory that frees itself. It may be released on any thread.
using Memory = std::shared_ptr<void>;

/// Host memory that jobs can use too. It stays valid if the processor's CUDA context is reset.
struct MappedMemory {
    Memory on_host;
    void* for_jobs = nullptr;
};

/// The textures that the ray marcher samples.
class MarchTextures {
public:
    MarchTextures() = default;
    MarchTextures(const MarchTextures&) = delete;
    MarchTextures& operator=(const MarchTextures&) = delete;
    virtual ~MarchTextures() = default;

    virtual void set_voxels(const PlaceVoxels& voxels) = 0;
    virtual void set_table(const TransferTable& table) = 0;

    /// `distances` is the processor's memory.
    virtual void set_clearance(const unsigned char* distances) = 0;
};

/// Marches a ray for each pixel of the pane. Slices show the voxels unfiltered.
struct MarchVolume {
    Scene scene;
    const MarchTextures* textures;
};

using Shading = std::variant<ShadeImage, ShadePoints, MarchVolume>;

/// The GL texture that holds a pane's picture.
struct Picture {
    Picture(const GlFunctions& gl, Size size) : texture{gl, size} {}

    GlTexture texture;
    std::optional<Texture2D<uchar4>> registered;  ///< Set once CUDA has drawn into it.
};

struct Painting {
    Picture* picture;
    Shading shading;
};

/// Orders the copies into one mailbox, whichever streams they are on.
class CopyOrder {
public:
    CopyOrder() = default;
    CopyOrder(const CopyOrder&) = delete;
    CopyOrder& operator=(const CopyOrder&) = delete;
    virtual ~CopyOrder() = default;

    /// Queues the jobs on the caller's stream, after all earlier ones.
    virtual void queue(cudaStream_t stream, std::span<const Job> jobs) = 0;

    /// Waits until no job is queued any more, or until `is_enough` returns true. Any thread may
    /// call it.
    virtual void wait(const std::function<bool()>& is_enough) const = 0;
};

/// Runs jobs where an array is: on a CUDA device, or on the CPU. The first three functions are for
/// the caller's thread. The others are for the viewer's, and run in the order of their calls.
class Processor {
public:
    Processor() = default;
    Processor(const Processor&) = delete;
    Processor& operator=(const Processor&) = delete;
    virtual ~Processor() = default;

    /// The viewer's thread may call these two as well.
    [[nodiscard]] virtual Memory allocate(std::size_t bytes) = 0;
    [[nodiscard]] virtual MappedMemory allocate_on_host(std::size_t bytes) = 0;

    [[nodiscard]] virtual std::unique_ptr<CopyOrder> make_copy_order() = 0;

    /// Readies the viewer's thread for the functions below, and returns the CUDA device, if any.
    virtual std::optional<int> enter() = 0;

    virtual void run(const Job& job) = 0;
    virtual void upload(void* to, const void* from, std::size_t bytes) = 0;
    virtual void clear(void* memory, std::size_t bytes) = 0;

    /// These two wait for the work so far.
    virtual void download(const MappedMemory& to, const void* from, std::size_t bytes) = 0;
    virtual void finish() = 0;

    virtual void splat(const SplatView& view, Span<const float4> positions, SplatKey* keys) = 0;
    [[nodiscard]] virtual std::unique_ptr<MarchTextures> make_textures(int3 voxels, int3 cells) = 0;

    /// Draws all the pictures with one hand-off. GL may sample them as soon as this returns.
    virtual void paint(std::span<const Painting> paintings) = 0;
};

std::unique_ptr<Processor> make_host_processor();

/// Creates a processor in the current CUDA context. While the device keeps the viewer's thread
/// waiting, that thread calls `while_waiting` every few milliseconds.
std::unique_ptr<Processor> make_cuda_processor(std::function<void()> while_waiting);

/// Memory of a processor that only grows, since freeing device memory waits for the whole device.
template <class T>
class Scratch {
public:
    /// The contents are lost if it has to grow.
    T* reserve(Processor& processor, std::size_t count) {
        if (count > capacity_) {
            const std::size_t wanted = capacity_ == 0 ? count : count + (count / 2);
            capacity_ = 0;
            memory_.reset();
            memory_ = processor.allocate(wanted * sizeof(T));
            capacity_ = wanted;
        }
        return data();
    }

    [[nodiscard]] T* data() const { return static_cast<T*>(memory_.get()); }

private:
    Memory memory_;
    std::size_t capacity_ = 0;
};

/// The result of a job that returns one small value.
template <class T>
class Answer {
public:
    /// Runs the job that `make_job` returns for a pointer to a zeroed T, and waits for it.
    template <class MakeJob>
    T get(Processor& processor, MakeJob make_job) {
        if (!landed_.on_host) landed_ = processor.allocate_on_host(sizeof(T));
        // The job's atomics would be slow in host memory.
        processor.clear(memory_.reserve(processor, 1), sizeof(T));
        processor.run(make_job(memory_.data()));
        processor.download(landed_, memory_.data(), sizeof(T));
        return *static_cast<const T*>(landed_.on_host.get());
    }

private:
    Scratch<T> memory_;
    MappedMemory landed_;
};

}  // namespace glcu::viewer
