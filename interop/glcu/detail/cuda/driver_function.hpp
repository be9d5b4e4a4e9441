#pragma once

// Calls into the CUDA driver API without linking libcuda. The runtime supplies cuGetProcAddress,
// and that supplies each other function at its first call. A program therefore runs on any driver
// that has the functions which it really calls.

#include <cudaTypedefs.h>

#include <atomic>

#include "glcu/detail/cuda/check.hpp"

namespace glcu::detail {

/// Says that the driver lacks a function, and which driver has it. `version` is the CUDA version
/// that introduced the function, such as 12040 for 12.4.
inline Text missing_function_text(const char* name, int version) {
    // The first driver release of CUDA 12.0, 12.1, ... 12.4. glcu needs nothing newer.
    constexpr int releases[] = {525, 530, 535, 545, 550};
    const int minor = version < 12000 ? 0 : (version - 12000) / 10;
    const Text release = minor < 5 ? Text{"driver ", releases[minor]} : Text{"a driver"};
    return {"the NVIDIA driver lacks ", name, "; install ", release, " for CUDA 12.", minor,
            ", or a later one"};
}

/// Asks the runtime for cuGetProcAddress. Unlike the runtime's own lookup, it takes a version in
/// every toolkit, and it leaves cudaGetLastError alone when a function is missing.
inline PFN_cuGetProcAddress_v12000 find_driver_lookup() {
    constexpr const char* name = "cuGetProcAddress";
    constexpr int version = 12000;
    void* address = nullptr;
    cudaDriverEntryPointQueryResult found{};
#if CUDART_VERSION >= 12050
    detail::check(
        cudaGetDriverEntryPointByVersion(name, &address, version, cudaEnableLegacyStream, &found),
        "cudaGetDriverEntryPointByVersion");
#else
    detail::check(cudaGetDriverEntryPoint(name, &address, cudaEnableLegacyStream, &found),
                  "cudaGetDriverEntryPoint");
#endif
    if (address == nullptr) fail(Reason::no_cuda_device, missing_function_text(name, version));
    return reinterpret_cast<PFN_cuGetProcAddress_v12000>(address);
}

/// Throws if there is no driver.
GLCU_LOCAL inline PFN_cuGetProcAddress_v12000 driver_lookup() {
    static const PFN_cuGetProcAddress_v12000 lookup = find_driver_lookup();
    return lookup;
}

/// The address of one driver function, looked up at its first use and then kept. It is thread-safe.
class DriverSymbol {
public:
    /// One name can stand for several signatures. `version` selects one, and must be the CUDA
    /// version that introduced it: the number in the name of its PFN type. Throws if there is no
    /// driver.
    DriverSymbol(const char* name, int version) : name_{name}, version_{version} {}

    /// Whether this driver has the function. Throws if the lookup fails for another reason.
    [[nodiscard]] bool is_available() const {
        void* address = nullptr;
        const CUresult status = find(address);
        if (status == CUDA_ERROR_NOT_FOUND) return false;
        detail::check(status, "cuGetProcAddress");
        return true;
    }

    /// Throws Reason::no_cuda_device, naming the driver to install, if the function is missing.
    void require() const {
        if (!is_available()) fail(Reason::no_cuda_device, missing_text());
    }

    [[nodiscard]] Text missing_text() const { return missing_function_text(name_, version_); }

protected:
    /// Returns CUDA_ERROR_NOT_FOUND if the driver lacks the function.
    CUresult find(void*& address) const noexcept {
        address = address_.load(std::memory_order_acquire);
        if (address != nullptr) return CUDA_SUCCESS;
        CUdriverProcAddressQueryResult found{};
        const CUresult status =
            lookup_(name_, &address, version_, CU_GET_PROC_ADDRESS_LEGACY_STREAM, &found);
        // A driver calls a version that is newer than itself an invalid value.
        if (status == CUDA_ERROR_INVALID_VALUE) return CUDA_ERROR_NOT_FOUND;
        if (status != CUDA_SUCCESS) return status;
        if (address == nullptr) return CUDA_ERROR_NOT_FOUND;
        address_.store(address, std::memory_order_release);
        return CUDA_SUCCESS;
    }

    [[nodiscard]] void* required_address() const {
        if (void* address = address_.load(std::memory_order_acquire)) return address;
        require();
        return address_.load(std::memory_order_acquire);
    }

private:
    PFN_cuGetProcAddress_v12000 lookup_ = driver_lookup();
    const char* name_;
    int version_;
    mutable std::atomic<void*> address_{nullptr};
};

/// A driver function that is called like the pointer type `Pointer`. The call throws if the driver
/// lacks the function.
template <class Pointer>
class DriverFunction;

template <class... Parameters>
class DriverFunction<CUresult (*)(Parameters...)> : public DriverSymbol {
public:
    using DriverSymbol::DriverSymbol;

    CUresult operator()(Parameters... arguments) const {
        return reinterpret_cast<CUresult (*)(Parameters...)>(required_address())(arguments...);
    }
};

/// The same for a function that destructors call. A failed lookup is returned as the call's status.
template <class Pointer>
class NoThrowDriverFunction;

template <class... Parameters>
class NoThrowDriverFunction<CUresult (*)(Parameters...)> : public DriverSymbol {
public:
    using DriverSymbol::DriverSymbol;

    CUresult operator()(Parameters... arguments) const noexcept {
        void* address = nullptr;
        if (const CUresult status = find(address); status != CUDA_SUCCESS) return status;
        return reinterpret_cast<CUresult (*)(Parameters...)>(address)(arguments...);
    }
};

}  // namespace glcu::detail
