#include "core/context.hpp"

#include <algorithm>
#include <atomic>
#include <map>

#include <glcu/detail/cuda/primary_context.hpp>

namespace glcu::python {
namespace {

constexpr std::int64_t most_idle_bytes = std::int64_t{512} << 20;
constexpr size_t most_idle_blocks = 128;

std::atomic<bool> exiting{false};

std::vector<Context*>& all_contexts() {
    static auto* const contexts = new std::vector<Context*>;
    return *contexts;
}

/// Returns false if the driver cannot record the work of a whole context.
bool record_context(CUcontext context, cudaEvent_t event) {
    static const detail::NoThrowDriverFunction<CUresult (*)(CUcontext, CUevent)> record{
        "cuCtxRecordEvent", 12050};
    const CUresult status = record(context, event);
    if (status == CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED) {
        fail(Reason::stream_capturing,
             "this call must wait for every stream, which has ruined the capture of a CUDA graph "
             "on another stream; make the call before or after the capture, or use read(out=...) "
             "in place of read()");
    }
    return status == CUDA_SUCCESS;
}

}  // namespace

void wait_for(const Event& event) {
    if (event) detail::check(cudaEventSynchronize(event.get()), "cudaEventSynchronize");
}

void wait_for_device(const detail::CudaContext& cuda) {
    const detail::RelaxedCaptureScope relaxed;
    detail::make_device_memory(cuda, 1);  // Its destructor calls cudaFree, which is what waits.
}

std::unique_lock<std::mutex> lock_package() {
    detail::refuse_if_forked("use glcu");
    static auto* const mutex = new std::mutex;
    return std::unique_lock{*mutex};
}

void begin_exit() { exiting = true; }

bool must_leak() { return exiting || detail::drivers_are_gone(); }

CUcontext primary_context(int device) {
    static auto* const retained = new std::map<int, detail::PrimaryContext>;
    return retained->try_emplace(device, device).first->second.handle();
}

Context::Context(const detail::CudaContext& cuda)
    : cuda_{cuda}, ordering_{detail::make_event(cuda)}, held_{cuda} {}

Context& Context::of(const detail::CudaContext& cuda) {
    for (Context* context : all_contexts()) {
        if (context->cuda_ == cuda) return *context;
    }
    return *all_contexts().emplace_back(new Context{cuda});
}

void Context::release_all() {
    for (Context* context : all_contexts()) {
        const detail::ContextScope scope{context->cuda_};
        if (!scope) continue;
        const detail::RelaxedCaptureScope relaxed;
        context->held_.release_all();
        context->free_idle();
    }
}

void Context::order(cudaStream_t first, cudaStream_t then) {
    if (first == then) return;
    detail::check(cudaEventRecord(ordering_.get(), first), "cudaEventRecord");
    detail::check(cudaStreamWaitEvent(then, ordering_.get(), 0), "cudaStreamWaitEvent");
}

void Context::order_after_all(cudaStream_t stream) {
    if (record_context(cuda_.handle(), ordering_.get())) {
        detail::check(cudaStreamWaitEvent(stream, ordering_.get(), 0), "cudaStreamWaitEvent");
    } else {
        wait_for_device(cuda_);
    }
}

Event Context::give_back(const ArrayView& array, cudaStream_t stream) {
    if (!array.on_host && array.stream) {
        held_.add(array, stream);
        order(stream, *array.stream);
        return {};
    }
    release_finished();
    Event finished = detail::make_event(cuda_);
    detail::check(cudaEventRecord(finished.get(), stream), "cudaEventRecord");
    return finished;
}

std::shared_ptr<Block> Context::allocate(std::int64_t bytes, Purpose purpose, cudaStream_t stream) {
    bytes = std::max<std::int64_t>(bytes, 1);
    std::unique_ptr<Block> block = take_idle(bytes, purpose);
    if (block && purpose == Purpose::temporary) {
        detail::check(cudaStreamWaitEvent(stream, block->finished.get(), 0), "cudaStreamWaitEvent");
    } else if (block) {
        // Its last user did not say on which streams it queued work, and they may no longer exist.
        order_after_all(stream);
    } else {
        block = std::make_unique<Block>(Block{{}, bytes, purpose, detail::make_event(cuda_)});
        try {
            block->memory = detail::make_device_memory(cuda_, static_cast<size_t>(bytes));
        } catch (const Error& error) {
            if (error.reason() != Reason::out_of_memory) throw;
            free_idle();
            block->memory = detail::make_device_memory(cuda_, static_cast<size_t>(bytes));
        }
    }
    return {block.release(), [this, stream](Block* dropped) {
                if (must_leak()) return;
                std::unique_ptr<Block> unused{dropped};
                const bool is_reusable =
                    unused->purpose == Purpose::result ||
                    detail::cleared(cudaEventRecord(unused->finished.get(), stream)) == cudaSuccess;
                if (is_reusable) add_idle(std::move(unused));
            }};
}

std::unique_ptr<Block> Context::take_idle(std::int64_t bytes, Purpose purpose) {
    const std::lock_guard lock{idle_mutex_};
    const auto found = std::ranges::find_if(idle_, [&](const std::unique_ptr<Block>& block) {
        return block->bytes == bytes && block->purpose == purpose;
    });
    if (found == idle_.end()) return nullptr;
    std::unique_ptr<Block> block = std::move(*found);
    idle_.erase(found);
    idle_bytes_ -= bytes;
    return block;
}

void Context::add_idle(std::unique_ptr<Block> block) {
    // Freed after the lock is released, because cudaFree waits for all work on the device.
    std::vector<std::unique_ptr<Block>> surplus;
    const std::lock_guard lock{idle_mutex_};
    idle_bytes_ += block->bytes;
    idle_.push_back(std::move(block));
    while (idle_bytes_ > most_idle_bytes || idle_.size() > most_idle_blocks) {
        idle_bytes_ -= idle_.front()->bytes;
        surplus.push_back(std::move(idle_.front()));
        idle_.pop_front();
    }
}

void Context::free_idle() {
    std::deque<std::unique_ptr<Block>> surplus;
    const std::lock_guard lock{idle_mutex_};
    surplus.swap(idle_);
    idle_bytes_ = 0;
}

}  // namespace glcu::python
