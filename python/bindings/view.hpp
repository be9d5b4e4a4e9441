#pragma once

#include <cstdint>

#include "bindings/calls.hpp"
#include "core/array_view.hpp"

namespace glcu::python {

/// Another library's array, as Python hands it to the extension modules.
struct View {
    ArrayView array;
    nb::object source;  ///< Keeps the memory allocated.

    /// A description that keeps the memory allocated by itself, and that any thread may drop.
    [[nodiscard]] ArrayView held() const {
        ArrayView copy = array;
        copy.keeper = keep_alive(source);
        return copy;
    }
};

/// Python's array protocols call the legacy default stream 1, and PyTorch calls it 0.
inline cudaStream_t to_stream(std::uintptr_t handle) {
    return handle == 1 ? nullptr : reinterpret_cast<cudaStream_t>(handle);
}

inline std::optional<cudaStream_t> to_stream(std::optional<std::uintptr_t> handle) {
    if (!handle) return std::nullopt;
    return to_stream(*handle);
}

}  // namespace glcu::python
