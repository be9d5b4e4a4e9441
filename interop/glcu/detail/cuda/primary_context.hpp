#pragma once

#include "glcu/detail/cuda/context.hpp"

namespace glcu::detail {

/// The device of the thread's context, or the one that the runtime would use. It starts no context.
inline int current_device() {
    int device = 0;
    detail::check(cudaGetDevice(&device), "cudaGetDevice");
    return device;
}

inline void require_device(int device) {
    int count = 0;
    detail::check(cudaGetDeviceCount(&count), "cudaGetDeviceCount");
    if (device < 0 || device >= count) {
        fail(Reason::no_cuda_device,
             {"there is no CUDA device ", device, "; the devices are 0 to ", count - 1});
    }
}

/// Makes a context that is known to be alive current for a scope. Unlike cudaSetDevice, this can be
/// undone exactly, whatever the thread had before.
class PushedContext : NonMovable {
public:
    explicit PushedContext(CUcontext context) {
        detail::check(driver_.push_context(context), "cuCtxPushCurrent");
    }
    ~PushedContext() {
        CUcontext popped = nullptr;
        driver_.pop_context(&popped);
    }

private:
    const Driver& driver_ = driver();
};

/// Keeps a device's primary context, the one that the runtime uses, alive.
class PrimaryContext : NonMovable {
public:
    explicit PrimaryContext(int device) : device_{device} {
        require_device(device);
        detail::check(driver_.retain_primary(&handle_, device), "cuDevicePrimaryCtxRetain");
    }
    // g++ 12 at -O2 takes an empty std::optional of this for one that it must destroy.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
    ~PrimaryContext() { driver_.release_primary(device_); }
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

    [[nodiscard]] CUcontext handle() const { return handle_; }

private:
    const Driver& driver_ = driver();
    int device_;
    CUcontext handle_ = nullptr;
};

}  // namespace glcu::detail
