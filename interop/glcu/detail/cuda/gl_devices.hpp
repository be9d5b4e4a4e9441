#pragma once

#include <array>

#include "glcu/detail/cuda/driver.hpp"
#include "glcu/span.hpp"

namespace glcu::detail {

/// The CUDA devices that run the current GL context. There are none if it is another vendor's.
class GlDevices {
public:
    GlDevices() {
        constexpr int all_devices = 1;  // CU_GL_DEVICE_LIST_ALL
        status_ = driver().gl_devices(&count_, found_.data(), most, all_devices);
        if (status_ != CUDA_SUCCESS || count_ > most) count_ = 0;
    }

    [[nodiscard]] Span<const int> list() const { return {found_.data(), count_}; }

    /// Whether CUDA finds no current GL context. It looks only in the window system, EGL or GLX,
    /// of the first context that it saw in this process.
    [[nodiscard]] bool finds_no_context() const {
        return status_ == CUDA_ERROR_INVALID_GRAPHICS_CONTEXT;
    }

    [[nodiscard]] bool includes(int device) const {
        for (const int gl_device : list()) {
            if (gl_device == device) return true;
        }
        return false;
    }

private:
    static constexpr unsigned most = 16;

    std::array<CUdevice, most> found_{};
    unsigned count_ = 0;
    CUresult status_ = CUDA_SUCCESS;
};

}  // namespace glcu::detail
