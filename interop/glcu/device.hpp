#pragma once

// CUDA devices and contexts, for programs that use the driver API as well as the runtime API.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "glcu/compute_capability.hpp"
#include "glcu/detail/cuda/primary_context.hpp"

namespace glcu {

/// A CUDA device, numbered as for cudaSetDevice.
///
///     for (const glcu::Device device : glcu::devices()) std::puts(device.name().c_str());
///
/// No member creates a context or waits. A query throws only if the driver fails.
class Device {
public:
    /// Throws Reason::no_cuda_device if there is no such device.
    explicit Device(int ordinal, SourceLocation where = SourceLocation::current())
        : ordinal_{ordinal} {
        detail::located(where, [&] { detail::require_device(ordinal); });
    }

    /// The device of the current context, or else the one that the runtime would use. Throws
    /// Reason::no_cuda_device if the machine has none.
    [[nodiscard]] static Device current(SourceLocation where = SourceLocation::current()) {
        return Device{detail::located(where, detail::current_device), where};
    }

    /// The device's number for the runtime API. It is also its CUdevice in the driver API.
    [[nodiscard]] int ordinal() const noexcept { return ordinal_; }

    /// Such as "NVIDIA H100 80GB HBM3".
    [[nodiscard]] std::string name() const {
        std::array<char, 256> name{};
        detail::check(detail::driver().device_name(name.data(), name.size() - 1, ordinal_),
                      "cuDeviceGetName");
        return name.data();
    }

    /// Such as {9, 0}.
    [[nodiscard]] ComputeCapability compute_capability() const {
        return {attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR),
                attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)};
    }

    /// The device's total memory, including what is in use.
    [[nodiscard]] size_t memory_bytes() const {
        size_t bytes = 0;
        detail::check(detail::driver().device_memory(&bytes, ordinal_), "cuDeviceTotalMem");
        return bytes;
    }

    /// Throws Reason::invalid_argument for an attribute that the driver does not know.
    [[nodiscard]] int attribute(CUdevice_attribute which) const {
        int value = 0;
        const CUresult status = detail::driver().device_attribute(&value, which, ordinal_);
        if (status == CUDA_ERROR_INVALID_VALUE) {
            detail::fail(Reason::invalid_argument,
                         {"the driver knows no device attribute ", static_cast<int>(which)},
                         cudaErrorInvalidValue);
        }
        detail::check(status, "cuDeviceGetAttribute");
        return value;
    }

    bool operator==(const Device& other) const noexcept { return ordinal_ == other.ordinal_; }
#if !GLCU_CXX20
    bool operator!=(const Device& other) const noexcept { return !(*this == other); }
#endif

private:
    int ordinal_;
};

/// All devices, in order. The list is empty if there is no driver or no GPU, and any other failure
/// of the driver throws. It does not wait for the GPU.
[[nodiscard]] inline std::vector<Device> devices() {
    int count = 0;
    const cudaError_t status = detail::cleared(cudaGetDeviceCount(&count));
    if (detail::means_no_device(status)) return {};
    detail::check(status, "cudaGetDeviceCount");
    std::vector<Device> found;
    found.reserve(static_cast<size_t>(count));
    for (int ordinal = 0; ordinal < count; ++ordinal) found.emplace_back(ordinal);
    return found;
}

/// Makes a CUDA context current on this thread, for both the driver API and the runtime API. The
/// destructor restores the previous context, or none if the thread had none.
///
///     const glcu::ContextScope scope{glcu::Device{1}};
///     const glcu::Module code{image};  // Loaded on device 1.
///
/// Scopes can be nested. They do not wait for the GPU.
class ContextScope : detail::NonMovable {
public:
    /// Uses the device's primary context, which the runtime also uses, and creates it if necessary.
    /// The context and everything made in it outlive the scope. Throws if it cannot be created.
    [[nodiscard]] explicit ContextScope(Device device,
                                        SourceLocation where = SourceLocation::current()) {
        detail::located(where, [&] {
            // This gives the runtime a reference, so that releasing ours never destroys the
            // context.
            detail::check(cudaInitDevice(device.ordinal(), 0, 0), "cudaInitDevice");
            enter(primary_.emplace(device.ordinal()).handle());
        });
    }

    /// The same, for the device with this number.
    [[nodiscard]] explicit ContextScope(int device,
                                        SourceLocation where = SourceLocation::current())
        : ContextScope{Device{device, where}, where} {}

    /// Uses a context that the caller keeps alive. Throws Reason::invalid_argument if it is null.
    [[nodiscard]] explicit ContextScope(CUcontext context,
                                        SourceLocation where = SourceLocation::current()) {
        detail::located(where, [&] {
            if (context == nullptr) {
                detail::fail(Reason::invalid_argument, "cannot make a null CUDA context current");
            }
            enter(context);
        });
    }

    /// The context that this scope made current.
    [[nodiscard]] CUcontext handle() const noexcept { return handle_; }

private:
    void enter(CUcontext context) {
        pushed_.emplace(context);
        handle_ = context;
    }

    std::optional<detail::PrimaryContext> primary_;
    std::optional<detail::PushedContext> pushed_;
    CUcontext handle_ = nullptr;
};

}  // namespace glcu
