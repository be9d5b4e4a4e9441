#pragma once

// Remembers which CUDA context an object belongs to, and makes that context current again.

#include "glcu/detail/base/non_movable.hpp"
#include "glcu/detail/base/shutdown.hpp"
#include "glcu/detail/cuda/driver.hpp"

namespace glcu::detail {

class CudaContext {
public:
    enum class State {
        current,
        elsewhere,  ///< A primary context that is alive but not current.
        unknown,    ///< A user's context that is not current. It may have been destroyed.
        gone,       ///< It was reset or destroyed, or the program is exiting.
    };

    /// The calling thread's context. If there is none, this starts the primary context of the
    /// current device, as any runtime call does.
    static CudaContext current() {
        CudaContext context;
        detail::check(cudaGetDevice(&context.device_), "cudaGetDevice");
        context.driver_ = &driver();
        detail::check(driver().current_context(&context.handle_), "cuCtxGetCurrent");
        const CUresult status = context.handle_ == nullptr
                                    ? CUDA_ERROR_INVALID_CONTEXT
                                    : driver().context_id(context.handle_, &context.id_);
        if (is_dead(status)) {
            detail::check(cudaSetDevice(context.device_), "cudaSetDevice");
            detail::check(driver().current_context(&context.handle_), "cuCtxGetCurrent");
            detail::check(driver().context_id(context.handle_, &context.id_), "cuCtxGetId");
        } else {
            detail::check(status, "cuCtxGetId");
        }
        context.primary_ = context.is_primary();
        watch_for_fork();
        return context;
    }

    /// Compares ids, because handles are reused, for example after cudaDeviceReset.
    bool operator==(const CudaContext& other) const { return id_ == other.id_; }

    [[nodiscard]] CUcontext handle() const { return handle_; }
    [[nodiscard]] int device() const { return device_; }

    [[nodiscard]] State state() const noexcept {
        return drivers_are_gone() ? State::gone : state_in_driver();
    }

    /// Whether the context's streams and memory are known to be gone. Unlike state(), this asks
    /// CUDA even while the program is exiting.
    [[nodiscard]] bool is_destroyed() const noexcept { return state_in_driver() == State::gone; }

    void require_alive(const char* action) const {
        if (is_destroyed()) fail_not_current(action);
    }

    /// A thread that has no context yet is given its current device's, which may be this one.
    [[nodiscard]] bool is_current() const {
        return state() == State::current || current() == *this;
    }

    [[noreturn]] void fail_not_current(const Text& action) const {
        refuse_if_forked(action);
        if (state() == State::gone) {
            fail(Reason::wrong_cuda_context,
                 {"cannot ", action, ": its CUDA context was destroyed or reset; make a new one"});
        }
        fail(Reason::wrong_cuda_context,
             {"cannot ", action, ": it belongs to another CUDA context than the current one; ",
              primary_ ? Text{"call cudaSetDevice(", device_, ") first"}
                       : Text{"make current the context in which it was made"}});
    }

    /// Throws unless `stream` is this context's.
    void require_stream(cudaStream_t stream, const char* action) const {
        CUcontext owner = nullptr;
        detail::check(driver_->stream_context(stream, &owner), "cuStreamGetCtx");
        if (owner == handle_) return;
        fail(Reason::wrong_stream, {"cannot ", action,
                                    ": the stream belongs to another CUDA context or device; use a "
                                    "stream made in the resource's context, on device ",
                                    device_});
    }

private:
    friend class ContextScope;

    static bool is_dead(CUresult status) {
        return status == CUDA_ERROR_INVALID_CONTEXT || status == CUDA_ERROR_CONTEXT_IS_DESTROYED ||
               status == CUDA_ERROR_DEINITIALIZED;
    }

    [[nodiscard]] State state_in_driver() const noexcept {
        if (is_forked_child()) return State::gone;
        CUcontext current = nullptr;
        if (driver_->current_context(&current) == CUDA_ERROR_DEINITIALIZED) return State::gone;
        if (current != handle_ && !primary_) return State::unknown;
        // A query that fails for another reason, such as a kernel fault, leaves the id as it is.
        unsigned long long id = id_;
        const CUresult status = driver_->context_id(handle_, &id);
        if (is_dead(status) || (status == CUDA_SUCCESS && id != id_)) return State::gone;
        return current == handle_ ? State::current : State::elsewhere;
    }

    /// Retains the primary context only if it is active, since that would otherwise start it.
    [[nodiscard]] bool is_primary() const {
        unsigned flags = 0;
        int active = 0;
        detail::check(driver_->primary_state(device_, &flags, &active),
                      "cuDevicePrimaryCtxGetState");
        if (active == 0) return false;
        CUcontext primary = nullptr;
        detail::check(driver_->retain_primary(&primary, device_), "cuDevicePrimaryCtxRetain");
        detail::check(driver_->release_primary(device_), "cuDevicePrimaryCtxRelease");
        return primary == handle_;
    }

    const Driver* driver_ = nullptr;
    CUcontext handle_ = nullptr;
    unsigned long long id_ = 0;
    int device_ = 0;
    bool primary_ = false;
};

/// Puts the thread in relaxed capture mode for a scope. In the default mode, a call such as
/// cudaMalloc fails while any stream is being captured, and invalidates that capture. glcu's own
/// calls are never part of a graph, so they are safe.
class RelaxedCaptureScope : NonMovable {
public:
    RelaxedCaptureScope() noexcept : entered_{exchange()} {}
    ~RelaxedCaptureScope() {
        if (entered_) exchange();
    }

private:
    bool exchange() noexcept {
        return detail::cleared(cudaThreadExchangeStreamCaptureMode(&mode_)) == cudaSuccess;
    }

    cudaStreamCaptureMode mode_ = cudaStreamCaptureModeRelaxed;
    bool entered_;
};

/// Makes a context current for a scope, if it is known to be alive. Converts to false otherwise.
class ContextScope : NonMovable {
public:
    explicit ContextScope(const CudaContext& context) noexcept : driver_{*context.driver_} {
        const CudaContext::State state = context.state();
        pushed_ = state == CudaContext::State::elsewhere &&
                  driver_.push_context(context.handle_) == CUDA_SUCCESS;
        inside_ = pushed_ || state == CudaContext::State::current;
    }

    /// Throws instead if the context cannot be made current.
    ContextScope(const CudaContext& context, const char* action) : ContextScope{context} {
        if (!inside_) context.fail_not_current(action);
    }

    ~ContextScope() {
        CUcontext popped = nullptr;
        if (pushed_) driver_.pop_context(&popped);
    }

    explicit operator bool() const noexcept { return inside_; }

private:
    const Driver& driver_;
    bool pushed_;
    bool inside_;
};

inline bool is_capturing(cudaStream_t stream) {
    cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    const cudaError_t status = detail::cleared(cudaStreamIsCapturing(stream, &capture));
    // The legacy stream would join the capture of any blocking stream.
    if (status == cudaErrorStreamCaptureImplicit) return true;
    if (status != cudaSuccess) detail::fail_cuda(status, "cudaStreamIsCapturing");
    return capture != cudaStreamCaptureStatusNone;
}

}  // namespace glcu::detail
