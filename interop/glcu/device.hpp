#pragma once

// CUDA devices and contexts, for programs that use the driver API beside the runtime.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "glcu/compute_capability.hpp"
#include "glcu/detail/cuda/module_driver.hpp"
#include "glcu/detail/cuda/primary_context.hpp"

namespace glcu {

/// A CUDA device, numbered as for cudaSetDevice. Nothing here starts a context or waits, and a
/// query throws only if the driver fails.
class Device {
public:
    /// Throws Reason::no_cuda_device unless there is such a device.
    explicit Device(int ordinal, SourceLocation where = SourceLocation::current())
        : ordinal_{ordinal} {
        detail::located(where, [&] { detail::require_device(ordinal); });
    }

    /// The device of the thread's context, or the one that the runtime would use. Throws
    /// Reason::no_cuda_device where there is none.
    [[nodiscard]] static Device current(SourceLocation where = SourceLocation::current()) {
        return Device{detail::located(where, detail::current_device), where};
    }

    /// For the runtime's calls, and as a CUdevice for the driver's.
    [[nodiscard]] int ordinal() const noexcept { return ordinal_; }

    /// Such as "NVIDIA H100 80GB HBM3".
    [[nodiscard]] std::string name() const {
        std::array<char, 256> name{};
        detail::check(detail::module_driver().device_name(name.data(), name.size() - 1, ordinal_),
                      "cuDeviceGetName");
        return name.data();
    }

    /// Such as {9, 0}.
    [[nodiscard]] ComputeCapability compute_capability() const {
        return {attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR),
                attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)};
    }

    /// All of the device's memory, free or not.
    [[nodiscard]] size_t memory_bytes() const {
        size_t bytes = 0;
        detail::check(detail::module_driver().device_memory(&bytes, ordinal_), "cuDeviceTotalMem");
        return bytes;
    }

    /// Throws Reason::invalid_argument for an attribute that the driver does not know.
    [[nodiscard]] int attribute(CUdevice_attribute which) const {
        int value = 0;
        const CUresult status = detail::module_driver().device_attribute(&value, which, ordinal_);
        if (status == CUDA_ERROR_INVALID_VALUE) {
            detail::fail(Reason::invalid_argument,
                         {"the driver knows no device attribute ", static_cast<int>(which)},
                         cudaErrorInvalidValue);
        }
        detail::check(status, "cuDeviceGetAttribute");
        return value;
    }

    bool operator==(const Device&) const = default;

private:
    int ordinal_;
};

/// Every device, in order: none where there is no driver or no GPU. Throws if the driver fails in
/// another way. It waits for no GPU work.
[[nodiscard]] inline std::vector<Device> devices() {
    int count = 0;
    const cudaError_t status = detail::cleared(cudaGetDeviceCount(&count));
    if (detail::reason_for(status) == Reason::no_cuda_device) return {};
    detail::check(status, "cudaGetDeviceCount");
    std::vector<Device> found;
    found.reserve(static_cast<size_t>(count));
    for (int ordinal = 0; ordinal < count; ++ordinal) found.emplace_back(ordinal);
    return found;
}

/// Makes a context current for driver and runtime calls on this thread, then restores what the
/// thread had before, even if that was no context. Scopes nest. It waits for no GPU work.
class ContextScope : detail::NonMovable {
public:
    /// The device's primary context, which is the runtime's. It is started if need be, and it and
    /// what is made in it outlive the scope. Throws if it cannot start.
    [[nodiscard]] explicit ContextScope(Device device,
                                        SourceLocation where = SourceLocation::current()) {
        detail::located(where, [&] {
            // The runtime keeps a reference, so that ours is never the last.
            detail::check(cudaInitDevice(device.ordinal(), 0, 0), "cudaInitDevice");
            enter(primary_.emplace(device.ordinal()).handle());
        });
    }

    /// The same for the device of that number.
    [[nodiscard]] explicit ContextScope(int device,
                                        SourceLocation where = SourceLocation::current())
        : ContextScope{Device{device, where}, where} {}

    /// A context that the caller keeps alive. Throws Reason::invalid_argument for a null one.
    [[nodiscard]] explicit ContextScope(CUcontext context,
                                        SourceLocation where = SourceLocation::current()) {
        detail::located(where, [&] {
            if (context == nullptr) {
                detail::fail(Reason::invalid_argument, "cannot make a null CUDA context current");
            }
            enter(context);
        });
    }

    /// The context that it made current.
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
