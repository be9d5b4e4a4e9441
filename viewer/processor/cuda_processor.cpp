// Runs the jobs and the renderers as kernels. Everything stays in CUDA until the finished pictures,
// which are written into GL textures with one hand-off for each frame.

#include "viewer/points/splat.hpp"
#include "viewer/processor/kernels.hpp"
#include "viewer/processor/processor.hpp"
#include "viewer/volume/march_kernel.hpp"

#include <glcu/array_views.hpp>
#include <glcu/detail/cuda/owned.hpp>
#include <glcu/scoped_map.hpp>

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <new>
#include <thread>
#include <vector>

namespace glcu::viewer {
namespace {

using detail::CudaContext;
using detail::CudaOwned;

/// Waking a thread takes longer than most of the viewer's kernels, so this polls at first. After
/// that it sleeps, each time for a small part of what it has waited so far. Before each sleep it
/// calls `is_enough`, which can end the wait.
void wait_for(cudaEvent_t event, const char* action, const std::function<bool()>& is_enough) {
    using Clock = std::chrono::steady_clock;
    constexpr Clock::duration polling = std::chrono::milliseconds{2};
    constexpr Clock::duration longest_sleep = std::chrono::milliseconds{5};
    const Clock::time_point start = Clock::now();
    cudaError_t status = cudaSuccess;
    while ((status = cudaEventQuery(event)) == cudaErrorNotReady) {
        const Clock::duration waited = Clock::now() - start;
        if (waited < polling) {
            std::this_thread::yield();
        } else {
            if (is_enough()) return;
            std::this_thread::sleep_for(std::min(waited / 16, longest_sleep));
        }
    }
    detail::check(status, action);
}

/// With the highest priority, the viewer's kernels start as soon as any of the program's blocks
/// end.
CudaOwned<cudaStream_t> make_urgent_stream(const CudaContext& context) {
    int highest = 0;
    detail::check(cudaDeviceGetStreamPriorityRange(nullptr, &highest),
                  "cudaDeviceGetStreamPriorityRange");
    cudaStream_t stream = nullptr;
    detail::check(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, highest),
                  "cudaStreamCreateWithPriority");
    return {context, stream, cudaStreamDestroy};
}

Memory shared(CudaOwned<void*> memory) {
    const std::shared_ptr<CudaOwned<void*>> owner =
        std::make_unique<CudaOwned<void*>>(std::move(memory));
    return {owner, owner->get()};
}

/// Pages of the process's own, which kernels can use. Memory from cudaHostAlloc would vanish in
/// cudaDeviceReset, while the viewer's thread still reads it.
MappedMemory map_pages(const CudaContext& context, std::size_t bytes) {
    void* const start =
        mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) throw std::bad_alloc{};
    struct Owner {
        Memory pages;
        CudaOwned<void*> registration;
    };
    const auto owner = std::make_shared<Owner>();
    owner->pages = {start, [context, bytes](void* pages) {
                        // The address of pages that may still be registered must not be reused.
                        if (context.state() != CudaContext::State::unknown) munmap(pages, bytes);
                    }};
    detail::check(cudaHostRegister(start, bytes, cudaHostRegisterMapped), "cudaHostRegister");
    owner->registration = {context, start, cudaHostUnregister};
    MappedMemory memory{{owner, start}};
    detail::check(cudaHostGetDevicePointer(&memory.for_jobs, start, 0), "cudaHostGetDevicePointer");
    return memory;
}

class CudaCopyOrder final : public CopyOrder {
public:
    CudaCopyOrder(const CudaContext& context, unsigned multiprocessors)
        : context_{context},
          copied_{detail::make_event(context)},
          multiprocessors_{multiprocessors} {}

    void queue(cudaStream_t stream, std::span<const Job> jobs) override {
        detail::check(cudaStreamWaitEvent(stream, copied_.get(), 0), "cudaStreamWaitEvent");
        for (const Job& job : jobs) launch(stream, job, multiprocessors_);
        detail::check(cudaEventRecord(copied_.get(), stream), "cudaEventRecord");
    }

    void wait(const std::function<bool()>& is_enough) const override {
        const detail::ContextScope scope{context_, "wait for the viewer's copies"};
        const detail::RelaxedCaptureScope relaxed;
        wait_for(copied_.get(), "waiting for the viewer's copies", is_enough);
    }

private:
    CudaContext context_;
    CudaOwned<cudaEvent_t> copied_;
    unsigned multiprocessors_;
};

/// A 2D array if `depth` is 0, else a 3D one.
CudaOwned<cudaArray_t> make_array(const CudaContext& context, cudaChannelFormatDesc format,
                                  int width, int height, int depth) {
    cudaArray_t array = nullptr;
    const cudaExtent extent{static_cast<std::size_t>(width), static_cast<std::size_t>(height),
                            static_cast<std::size_t>(depth)};
    detail::check(cudaMalloc3DArray(&array, &format, extent, cudaArraySurfaceLoadStore),
                  "allocating the viewer's volume texture");
    return {context, array, cudaFreeArray};
}

/// The voxels are half floats, which the texture units filter at full speed. They hold places in
/// the range rather than values, so their 11 bits are always more than the colour map shows.
class CudaMarchTextures final : public MarchTextures {
public:
    CudaMarchTextures(const CudaContext& context, cudaStream_t stream, int3 voxels, int3 cells)
        : stream_{stream},
          cells_{cells},
          voxel_array_{make_array(context, {16, 0, 0, 0, cudaChannelFormatKindFloat}, voxels.x,
                                  voxels.y, voxels.z)},
          table_array_{make_array(context, {16, 16, 16, 16, cudaChannelFormatKindFloat},
                                  glsl::table_size, 1, 0)},
          grid_array_{make_array(context, {8, 0, 0, 0, cudaChannelFormatKindUnsigned}, cells.x,
                                 cells.y, cells.z)},
          voxels_{stream, voxel_array_.get()},
          table_{stream, table_array_.get()},
          grid_{stream, grid_array_.get()} {}

    void set_voxels(const PlaceVoxels& voxels) override {
        paint(stream_, voxels_.surface().as<Surface3D<__half>>(), voxels);
    }

    void set_table(const TransferTable& table) override {
        std::array<Half4, glsl::table_size> halves{};
        std::ranges::transform(table, halves.begin(),
                               [](glm::vec4 v) { return to_half(float4{v.x, v.y, v.z, v.w}); });
        detail::check(
            cudaMemcpy2DToArrayAsync(table_array_.get(), 0, 0, halves.data(), sizeof halves,
                                     sizeof halves, 1, cudaMemcpyHostToDevice, stream_),
            "uploading the transfer function");
    }

    void set_clearance(const unsigned char* distances) override {
        cudaMemcpy3DParms copy{};
        copy.extent = {static_cast<std::size_t>(cells_.x), static_cast<std::size_t>(cells_.y),
                       static_cast<std::size_t>(cells_.z)};
        copy.srcPtr = {const_cast<unsigned char*>(distances), copy.extent.width, copy.extent.width,
                       copy.extent.height};
        copy.dstArray = grid_array_.get();
        copy.kind = cudaMemcpyDeviceToDevice;
        detail::check(cudaMemcpy3DAsync(&copy, stream_), "copying the empty-space grid");
    }

    /// Half floats sample as floats, so they use the kernels for floats.
    [[nodiscard]] Samplers<float> samplers(Filter filter) const {
        const auto halves = voxels_.sampler({.filter = filter}).as<Sampler3D<const __half>>();
        return {Sampler3D<const float>{{{halves.handle()}, halves.extent()}},
                table_.sampler().as<Sampler2D<const Half4>>(),
                grid_.sampler({.filter = Filter::nearest}).as<Sampler3D<const unsigned char>>()};
    }

private:
    cudaStream_t stream_;
    int3 cells_;
    CudaOwned<cudaArray_t> voxel_array_;
    CudaOwned<cudaArray_t> table_array_;
    CudaOwned<cudaArray_t> grid_array_;
    ArrayViews voxels_;
    ArrayViews table_;
    ArrayViews grid_;
};

class CudaProcessor final : public Processor {
public:
    explicit CudaProcessor(std::function<void()> while_waiting)
        : while_waiting_{std::move(while_waiting)} {
        int count = 0;
        detail::check(
            cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, context_.device()),
            "cudaDeviceGetAttribute");
        multiprocessors_ = static_cast<unsigned>(count);
    }

    CudaProcessor(const CudaProcessor&) = delete;
    CudaProcessor& operator=(const CudaProcessor&) = delete;
    ~CudaProcessor() override = default;

private:
    Memory allocate(std::size_t bytes) override {
        return shared(detail::make_device_memory(context_, bytes));
    }

    MappedMemory allocate_on_host(std::size_t bytes) override { return map_pages(context_, bytes); }

    std::unique_ptr<CopyOrder> make_copy_order() override {
        return std::make_unique<CudaCopyOrder>(context_, multiprocessors_);
    }

    /// The context stays current until the thread ends. In relaxed mode, the thread's allocations
    /// and waits do not disturb a graph capture in the program.
    std::optional<int> enter() override {
        context_.require_alive("draw the viewer's arrays");
        if (!std::exchange(entered_, true)) {
            detail::check(detail::driver().push_context(context_.handle()), "cuCtxPushCurrent");
            cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
            detail::check(cudaThreadExchangeStreamCaptureMode(&mode),
                          "cudaThreadExchangeStreamCaptureMode");
        }
        return context_.device();
    }

    void run(const Job& job) override { launch(stream_.get(), job, multiprocessors_); }

    void upload(void* to, const void* from, std::size_t bytes) override {
        detail::check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice, stream_.get()),
                      "cudaMemcpyAsync");
    }

    void clear(void* memory, std::size_t bytes) override {
        detail::check(cudaMemsetAsync(memory, 0, bytes, stream_.get()), "cudaMemsetAsync");
    }

    void download(const MappedMemory& to, const void* from, std::size_t bytes) override {
        detail::check(
            cudaMemcpyAsync(to.on_host.get(), from, bytes, cudaMemcpyDeviceToHost, stream_.get()),
            "cudaMemcpyAsync");
        finish();
    }

    void finish() override {
        detail::check(cudaEventRecord(done_.get(), stream_.get()), "cudaEventRecord");
        wait_for(done_.get(), "waiting for the viewer's kernels", [this] {
            while_waiting_();
            context_.require_alive("draw the viewer's arrays");
            return false;
        });
    }

    void splat(const SplatView& view, Span<const float4> positions, SplatKey* keys) override {
        splat_keys(stream_.get(), view, positions, keys);
    }

    std::unique_ptr<MarchTextures> make_textures(int3 voxels, int3 cells) override {
        return std::make_unique<CudaMarchTextures>(context_, stream_.get(), voxels, cells);
    }

    void paint(std::span<const Painting> paintings) override {
        std::vector<Resource*> resources;
        for (const Painting& painting : paintings) {
            Picture& picture = *painting.picture;
            if (!picture.registered) {
                picture.registered.emplace(picture.texture.name(),
                                           Options{.access = Access::write_discard});
            }
            resources.push_back(&*picture.registered);
        }
        ScopedMap mapped{stream_.get(), resources};
        for (const Painting& painting : paintings) {
            const Surface2D<uchar4> surface = mapped.surface(*painting.picture->registered);
            std::visit([&](const auto& shade) { draw(surface, shade); }, painting.shading);
        }
        mapped.unmap();
        // Otherwise the swap could spin in the driver while the kernels run.
        finish();
    }

    template <class Shade>
    void draw(Surface2D<uchar4> surface, const Shade& shade) const {
        viewer::paint(stream_.get(), surface, shade);
    }

    void draw(Surface2D<uchar4> surface, const MarchVolume& volume) const {
        const Filter filter =
            volume.scene.mode == glsl::mode_slices ? Filter::nearest : Filter::linear;
        march(stream_.get(), volume.scene,
              static_cast<const CudaMarchTextures*>(volume.textures)->samplers(filter), surface);
    }

    std::function<void()> while_waiting_;
    CudaContext context_ = CudaContext::current();
    CudaOwned<cudaStream_t> stream_ = make_urgent_stream(context_);
    CudaOwned<cudaEvent_t> done_ = detail::make_event(context_);
    unsigned multiprocessors_ = 1;
    bool entered_ = false;
};

}  // namespace

std::unique_ptr<Processor> make_cuda_processor(std::function<void()> while_waiting) {
    return std::make_unique<CudaProcessor>(std::move(while_waiting));
}

}  // namespace glcu::viewer
