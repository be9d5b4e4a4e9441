#pragma once

#include "glcu/detail/cuda/context.hpp"

namespace glcu::detail {

/// The device of the current context, or else the one that the runtime would use. This does not
/// create a context.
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

/// Makes a live context current until the end of the scope. Unlike cudaSetDevice, this can be
/// undone exactly, whatever was current before.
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

/// Holds a reference to a device's primary context, which is the one that the runtime uses.
class PrimaryContext : NonMovable {
public:
    explicit PrimaryContext(int device) : device_{device} {
        require_device(device);
        detail::check(driver_.retain_primary(&handle_, device), "cuDevicePrimaryCtxRetain");
    }
    // g++ 12 at -O2 warns about this destructor for an empty std::optional, where it never runs.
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
